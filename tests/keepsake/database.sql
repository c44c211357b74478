BEGIN TRANSACTION;
CREATE TABLE accounts (
    server_id BIGINT NOT NULL REFERENCES servers (id),
    kind TEXT NOT NULL,
    owner BIGINT NOT NULL,
    balance BIGINT NOT NULL,
    PRIMARY KEY (server_id, kind, owner),
    CHECK (balance >= 0 OR kind = 'house')
);
INSERT INTO "accounts" VALUES(1585867255046995968,'house',0,-1510);
INSERT INTO "accounts" VALUES(1585867255046995968,'wallet',1,430);
INSERT INTO "accounts" VALUES(1585867255046995968,'pot',1,0);
INSERT INTO "accounts" VALUES(1585867255046995968,'wallet',2,440);
INSERT INTO "accounts" VALUES(1585867255046995968,'pot',2,0);
INSERT INTO "accounts" VALUES(1585867255046995968,'pot',3,20);
INSERT INTO "accounts" VALUES(1585867255046995968,'wallet',3,480);
INSERT INTO "accounts" VALUES(1585867255046995968,'pool',3,15);
INSERT INTO "accounts" VALUES(1585867255046995968,'pot',4,20);
INSERT INTO "accounts" VALUES(1585867255046995968,'pot',5,15);
INSERT INTO "accounts" VALUES(1585867255046995968,'pot',6,10);
INSERT INTO "accounts" VALUES(1585867255046995968,'pot',7,10);
INSERT INTO "accounts" VALUES(1585867255046995968,'pot',8,10);
INSERT INTO "accounts" VALUES(1585867255046995968,'pot',9,10);
INSERT INTO "accounts" VALUES(1585867255046995968,'pot',10,10);
INSERT INTO "accounts" VALUES(1585867255046995968,'pot',11,10);
INSERT INTO "accounts" VALUES(1585867255046995968,'pot',12,10);
INSERT INTO "accounts" VALUES(1585867255046995968,'pot',13,10);
INSERT INTO "accounts" VALUES(1585867255046995968,'pot',14,10);
CREATE TABLE actions (
    server_id BIGINT NOT NULL REFERENCES servers (id),
    number BIGINT NOT NULL,
    key TEXT NOT NULL,
    kind TEXT NOT NULL,
    moderator BIGINT,
    player BIGINT,
    details TEXT NOT NULL,
    reason TEXT NOT NULL,
    at DOUBLE PRECISION NOT NULL,
    PRIMARY KEY (server_id, number),
    UNIQUE (server_id, key)
);
CREATE TABLE allowances (
    server_id BIGINT NOT NULL REFERENCES servers (id),
    player BIGINT NOT NULL,
    reason TEXT NOT NULL,
    used BIGINT NOT NULL,
    at DOUBLE PRECISION NOT NULL,
    time_zone TEXT NOT NULL,
    PRIMARY KEY (server_id, player, reason)
);
CREATE TABLE careers (
    server_id BIGINT NOT NULL REFERENCES servers (id),
    player BIGINT NOT NULL,
    games BIGINT NOT NULL,
    hinted BIGINT NOT NULL,
    contests BIGINT NOT NULL,
    wins BIGINT NOT NULL,
    streak BIGINT NOT NULL,
    best_streak BIGINT NOT NULL,
    boxes_shut BIGINT NOT NULL,
    busts BIGINT NOT NULL,
    net BIGINT NOT NULL,
    biggest_pot BIGINT NOT NULL,
    PRIMARY KEY (server_id, player)
);
INSERT INTO "careers" VALUES(1585867255046995968,1,2,0,2,1,1,1,0,0,0,20);
INSERT INTO "careers" VALUES(1585867255046995968,2,2,0,2,1,0,1,0,0,0,20);
CREATE TABLE erasures (
    server_id BIGINT NOT NULL REFERENCES servers (id),
    hash TEXT NOT NULL,
    barred BIGINT NOT NULL,
    claimed_until DOUBLE PRECISION,
    gave_until DOUBLE PRECISION,
    PRIMARY KEY (server_id, hash)
);
CREATE TABLE facts (
    name TEXT PRIMARY KEY,
    value TEXT NOT NULL
);
INSERT INTO "facts" VALUES('commands of 900000000000000000','6609cbeb31a72793244df293eb687b376d831a6f6e33d556447428b3363e1823');
CREATE TABLE heartbeats (
    shard_count BIGINT NOT NULL,
    shard BIGINT NOT NULL,
    at DOUBLE PRECISION NOT NULL,
    PRIMARY KEY (shard_count, shard)
);
INSERT INTO "heartbeats" VALUES(1,0,1800014428.0);
CREATE TABLE house_stakes (
    server_id BIGINT NOT NULL,
    table_number BIGINT NOT NULL,
    player BIGINT NOT NULL,
    lost BIGINT NOT NULL,
    at DOUBLE PRECISION NOT NULL,
    PRIMARY KEY (server_id, table_number),
    FOREIGN KEY (server_id, table_number) REFERENCES tables (server_id, number)
);
INSERT INTO "house_stakes" VALUES(1585867255046995968,4,1,10,1800014408.0);
CREATE TABLE moves (
    server_id BIGINT NOT NULL,
    table_number BIGINT NOT NULL,
    version BIGINT NOT NULL,
    action TEXT NOT NULL,
    at DOUBLE PRECISION NOT NULL,
    PRIMARY KEY (server_id, table_number, version),
    FOREIGN KEY (server_id, table_number) REFERENCES tables (server_id, number)
);
INSERT INTO "moves" VALUES(1585867255046995968,1,0,'Open {"number":1,"terms":{"game_name":"shut-the-box","chosen":{"ante":10},"night":false,"starts_at":null},"commitment":"ec4916dd28fc4c10d78e287ca5d9cc51ee1ae73cbfde08c6b37324cbfaac8bc5"}',1800014402.0);
INSERT INTO "moves" VALUES(1585867255046995968,1,1,'Join {"player":1,"entropy":1585867255369957400,"ante":10}',1800014402.0);
INSERT INTO "moves" VALUES(1585867255046995968,1,2,'Join {"player":2,"entropy":1585867255567089690,"ante":10}',1800014402.0);
INSERT INTO "moves" VALUES(1585867255046995968,1,3,'Start {"player":1,"entropy":1585867255663558683}',1800014402.0);
INSERT INTO "moves" VALUES(1585867255046995968,1,4,'Play {"player":2,"seat":1,"presses":0,"press":[["roll",[2]]]}',1800014402.0);
INSERT INTO "moves" VALUES(1585867255046995968,1,5,'Play {"player":2,"seat":1,"presses":1,"press":[["shut",[3]]]}',1800014402.0);
INSERT INTO "moves" VALUES(1585867255046995968,1,6,'Play {"player":2,"seat":1,"presses":2,"press":[["roll",[2]]]}',1800014402.0);
INSERT INTO "moves" VALUES(1585867255046995968,1,7,'Play {"player":2,"seat":1,"presses":3,"press":[["shut",[9,2]]]}',1800014402.0);
INSERT INTO "moves" VALUES(1585867255046995968,1,8,'Play {"player":2,"seat":1,"presses":4,"press":[["roll",[2]]]}',1800014402.0);
INSERT INTO "moves" VALUES(1585867255046995968,1,9,'Play {"player":2,"seat":1,"presses":5,"press":[["shut",[7]]]}',1800014402.0);
INSERT INTO "moves" VALUES(1585867255046995968,1,10,'Play {"player":2,"seat":1,"presses":6,"press":[["roll",[2]]]}',1800014402.0);
INSERT INTO "moves" VALUES(1585867255046995968,1,11,'Play {"player":2,"seat":1,"presses":7,"press":[["shut",[5]]]}',1800014402.0);
INSERT INTO "moves" VALUES(1585867255046995968,1,12,'Play {"player":2,"seat":1,"presses":8,"press":[["roll",[2]]]}',1800014402.0);
INSERT INTO "moves" VALUES(1585867255046995968,1,13,'Play {"player":2,"seat":1,"presses":9,"press":[["shut",[4,1]]]}',1800014402.0);
INSERT INTO "moves" VALUES(1585867255046995968,1,14,'Play {"player":2,"seat":1,"presses":10,"press":[["roll",[2]]]}',1800014402.0);
INSERT INTO "moves" VALUES(1585867255046995968,1,15,'Play {"player":1,"seat":0,"presses":0,"press":[["roll",[2]]]}',1800014402.0);
INSERT INTO "moves" VALUES(1585867255046995968,1,16,'Play {"player":1,"seat":0,"presses":1,"press":[["shut",[9,2]]]}',1800014402.0);
INSERT INTO "moves" VALUES(1585867255046995968,1,17,'Play {"player":1,"seat":0,"presses":2,"press":[["roll",[2]]]}',1800014402.0);
INSERT INTO "moves" VALUES(1585867255046995968,1,18,'Play {"player":1,"seat":0,"presses":3,"press":[["shut",[6]]]}',1800014402.0);
INSERT INTO "moves" VALUES(1585867255046995968,1,19,'Play {"player":1,"seat":0,"presses":4,"press":[["roll",[2]]]}',1800014402.0);
INSERT INTO "moves" VALUES(1585867255046995968,2,0,'Open {"number":2,"terms":{"game_name":"high-rollers","chosen":{"ante":10},"night":false,"starts_at":null},"commitment":"9267d3dbed802941483f1afa2a6bc68de5f653128aca9bf1461c5d0a3ad36ed2"}',1800014404.0);
INSERT INTO "moves" VALUES(1585867255046995968,2,1,'Join {"player":1,"entropy":1585867257454526526,"ante":10}',1800014404.0);
INSERT INTO "moves" VALUES(1585867255046995968,2,2,'Join {"player":2,"entropy":1585867257567772736,"ante":10}',1800014404.0);
INSERT INTO "moves" VALUES(1585867255046995968,2,3,'Start {"player":1,"entropy":1585867257634881601}',1800014404.0);
INSERT INTO "moves" VALUES(1585867255046995968,2,4,'Play {"player":2,"seat":1,"presses":0,"press":[["roll",[2]]]}',1800014404.0);
INSERT INTO "moves" VALUES(1585867255046995968,2,5,'Play {"player":2,"seat":1,"presses":1,"press":[["shut",[9]]]}',1800014404.0);
INSERT INTO "moves" VALUES(1585867255046995968,2,6,'Play {"player":1,"seat":0,"presses":0,"press":[["roll",[2]]]}',1800014404.0);
INSERT INTO "moves" VALUES(1585867255046995968,2,7,'Play {"player":1,"seat":0,"presses":1,"press":[["shut",[8,3]]]}',1800014404.0);
INSERT INTO "moves" VALUES(1585867255046995968,2,8,'Play {"player":2,"seat":1,"presses":2,"press":[["roll",[2]]]}',1800014404.0);
INSERT INTO "moves" VALUES(1585867255046995968,2,9,'Play {"player":2,"seat":1,"presses":3,"press":[["shut",[7]]]}',1800014404.0);
INSERT INTO "moves" VALUES(1585867255046995968,2,10,'Play {"player":1,"seat":0,"presses":2,"press":[["roll",[2]]]}',1800014404.0);
INSERT INTO "moves" VALUES(1585867255046995968,2,11,'Play {"player":1,"seat":0,"presses":3,"press":[["shut",[4]]]}',1800014404.0);
INSERT INTO "moves" VALUES(1585867255046995968,2,12,'Play {"player":2,"seat":1,"presses":4,"press":[["roll",[2]]]}',1800014404.0);
INSERT INTO "moves" VALUES(1585867255046995968,2,13,'Play {"player":2,"seat":1,"presses":5,"press":[["shut",[2]]]}',1800014404.0);
INSERT INTO "moves" VALUES(1585867255046995968,2,14,'Play {"player":1,"seat":0,"presses":4,"press":[["roll",[2]]]}',1800014404.0);
INSERT INTO "moves" VALUES(1585867255046995968,2,15,'Play {"player":1,"seat":0,"presses":5,"press":[["shut",[5]]]}',1800014404.0);
INSERT INTO "moves" VALUES(1585867255046995968,2,16,'Play {"player":2,"seat":1,"presses":6,"press":[["roll",[2]]]}',1800014404.0);
INSERT INTO "moves" VALUES(1585867255046995968,2,17,'Play {"player":2,"seat":1,"presses":7,"press":[["roll",[2]]]}',1800014404.0);
INSERT INTO "moves" VALUES(1585867255046995968,2,18,'Play {"player":2,"seat":1,"presses":8,"press":[["roll",[2]]]}',1800014404.0);
INSERT INTO "moves" VALUES(1585867255046995968,2,19,'Play {"player":2,"seat":1,"presses":9,"press":[["shut",[6]]]}',1800014404.0);
INSERT INTO "moves" VALUES(1585867255046995968,2,20,'Play {"player":1,"seat":0,"presses":6,"press":[["roll",[2]]]}',1800014404.0);
INSERT INTO "moves" VALUES(1585867255046995968,2,21,'Play {"player":1,"seat":0,"presses":7,"press":[["shut",[8]]]}',1800014404.0);
INSERT INTO "moves" VALUES(1585867255046995968,2,22,'Play {"player":2,"seat":1,"presses":10,"press":[["roll",[2]]]}',1800014404.0);
INSERT INTO "moves" VALUES(1585867255046995968,2,23,'Play {"player":2,"seat":1,"presses":11,"press":[["shut",[9,2]]]}',1800014404.0);
INSERT INTO "moves" VALUES(1585867255046995968,2,24,'Play {"player":1,"seat":0,"presses":8,"press":[["roll",[2]]]}',1800014404.0);
INSERT INTO "moves" VALUES(1585867255046995968,2,25,'Play {"player":1,"seat":0,"presses":9,"press":[["shut",[6]]]}',1800014404.0);
INSERT INTO "moves" VALUES(1585867255046995968,2,26,'Play {"player":2,"seat":1,"presses":12,"press":[["roll",[2]]]}',1800014404.0);
INSERT INTO "moves" VALUES(1585867255046995968,2,27,'Play {"player":2,"seat":1,"presses":13,"press":[["shut",[5]]]}',1800014404.0);
INSERT INTO "moves" VALUES(1585867255046995968,2,28,'Play {"player":1,"seat":0,"presses":10,"press":[["roll",[2]]]}',1800014404.0);
INSERT INTO "moves" VALUES(1585867255046995968,2,29,'Play {"player":1,"seat":0,"presses":11,"press":[["shut",[7,3]]]}',1800014404.0);
INSERT INTO "moves" VALUES(1585867255046995968,2,30,'Play {"player":2,"seat":1,"presses":14,"press":[["roll",[2]]]}',1800014404.0);
INSERT INTO "moves" VALUES(1585867255046995968,3,0,'Open {"number":3,"terms":{"game_name":"shut-the-box","chosen":{"ante":10},"night":false,"starts_at":null},"commitment":"d9147961436944f43cd99d28b2bbddbf452ef872b30c8279e255e7daafc7f946"}',1800014406.0);
INSERT INTO "moves" VALUES(1585867255046995968,3,1,'Join {"player":1,"entropy":1585867259442626682,"ante":10}',1800014406.0);
INSERT INTO "moves" VALUES(1585867255046995968,3,2,'Join {"player":2,"entropy":1585867259513929852,"ante":10}',1800014406.0);
INSERT INTO "moves" VALUES(1585867255046995968,3,3,'PlaceBet {"player":3,"on":2,"amount":15}',1800014406.0);
INSERT INTO "moves" VALUES(1585867255046995968,4,0,'Open {"number":4,"terms":{"game_name":"shut-the-box","chosen":{"ante":10,"rounds":3},"night":false,"starts_at":null},"commitment":"e38990d0c7fc009880a9c07c23842e886c6bbdc964ce6bdd5817ad357335ee6f"}',1800014408.0);
INSERT INTO "moves" VALUES(1585867255046995968,4,1,'Join {"player":1,"entropy":1585867259677507712,"ante":10}',1800014408.0);
INSERT INTO "moves" VALUES(1585867255046995968,4,2,'SeatComputer {"player":1,"computer":-1,"level":"expert"}',1800014408.0);
INSERT INTO "moves" VALUES(1585867255046995968,4,3,'Start {"player":1,"entropy":1585867259849474179}',1800014408.0);
INSERT INTO "moves" VALUES(1585867255046995968,4,4,'Play {"player":1,"seat":0,"presses":0,"press":[["roll",[2]]]}',1800014408.0);
INSERT INTO "moves" VALUES(1585867255046995968,4,5,'Play {"player":1,"seat":0,"presses":1,"press":[["shut",[9,3]]]}',1800014408.0);
INSERT INTO "moves" VALUES(1585867255046995968,4,6,'Play {"player":1,"seat":0,"presses":2,"press":[["roll",[2]]]}',1800014408.0);
INSERT INTO "moves" VALUES(1585867255046995968,4,7,'Play {"player":1,"seat":0,"presses":3,"press":[["shut",[7,4]]]}',1800014408.0);
INSERT INTO "moves" VALUES(1585867255046995968,4,8,'Play {"player":1,"seat":0,"presses":4,"press":[["roll",[2]]]}',1800014408.0);
INSERT INTO "moves" VALUES(1585867255046995968,4,9,'Play {"player":1,"seat":0,"presses":5,"press":[["shut",[2]]]}',1800014408.0);
INSERT INTO "moves" VALUES(1585867255046995968,4,10,'Play {"player":1,"seat":0,"presses":6,"press":[["roll",[2]]]}',1800014408.0);
INSERT INTO "moves" VALUES(1585867255046995968,5,0,'Open {"number":5,"terms":{"game_name":"shut-the-box","chosen":{"ante":5},"night":true,"starts_at":null},"commitment":"96de8fc8c256fa1e1556d41af431cace7dca68707c78dd88c3acab8b17164c47"}',1800014410.0);
INSERT INTO "moves" VALUES(1585867255046995968,5,1,'Join {"player":1,"entropy":1585867260524757140,"ante":5}',1800014410.0);
INSERT INTO "moves" VALUES(1585867255046995968,5,2,'Join {"player":2,"entropy":1585867260583477398,"ante":5}',1800014410.0);
INSERT INTO "moves" VALUES(1585867255046995968,5,3,'Join {"player":3,"entropy":1585867260638003351,"ante":5}',1800014410.0);
INSERT INTO "moves" VALUES(1585867255046995968,5,4,'Start {"player":1,"entropy":1585867260742860952}',1800014410.0);
INSERT INTO "moves" VALUES(1585867255046995968,5,5,'Play {"player":1,"seat":0,"presses":0,"press":[["roll",[2]]]}',1800014410.0);
INSERT INTO "moves" VALUES(1585867255046995968,6,0,'Open {"number":6,"terms":{"game_name":"shut-the-box","chosen":{"ante":5},"night":false,"starts_at":null},"commitment":"d1ec675902ef1633427ca360b290b0b3045a0d9058ddb5e648b4c3c3224c5c68"}',1800014412.0);
INSERT INTO "moves" VALUES(1585867255046995968,6,1,'Join {"player":1,"entropy":1585867260906438815,"ante":5}',1800014412.0);
INSERT INTO "moves" VALUES(1585867255046995968,6,2,'Join {"player":2,"entropy":1585867261053239457,"ante":5}',1800014412.0);
INSERT INTO "moves" VALUES(1585867255046995968,6,3,'Start {"player":1,"entropy":1585867261120348322}',1800014412.0);
INSERT INTO "moves" VALUES(1585867255046995968,6,4,'Play {"player":1,"seat":0,"presses":0,"press":[["roll",[2]]]}',1800014412.0);
INSERT INTO "moves" VALUES(1585867255046995968,7,0,'Open {"number":7,"terms":{"game_name":"cant-stop","chosen":{"ante":5},"night":false,"starts_at":null},"commitment":"48428bdb7ddd829410d6bbb924fdeb3a3d7e88c2577bffae073b990c6f061d08"}',1800014414.0);
INSERT INTO "moves" VALUES(1585867255046995968,7,1,'Join {"player":1,"entropy":1585867261304897703,"ante":5}',1800014414.0);
INSERT INTO "moves" VALUES(1585867255046995968,7,2,'Join {"player":2,"entropy":1585867261984374953,"ante":5}',1800014414.0);
INSERT INTO "moves" VALUES(1585867255046995968,7,3,'Start {"player":1,"entropy":1585867262055678122}',1800014414.0);
INSERT INTO "moves" VALUES(1585867255046995968,7,4,'Play {"player":1,"seat":0,"presses":0,"press":[["roll",[4]]]}',1800014414.0);
INSERT INTO "moves" VALUES(1585867255046995968,8,0,'Open {"number":8,"terms":{"game_name":"high-rollers","chosen":{"ante":5},"night":false,"starts_at":null},"commitment":"38df1c1f64a24a77b23393bca50dff872e31edc4f3b5aa3b90ad0b82f4f089b6"}',1800014416.0);
INSERT INTO "moves" VALUES(1585867255046995968,8,1,'Join {"player":1,"entropy":1585867262651269295,"ante":5}',1800014416.0);
INSERT INTO "moves" VALUES(1585867255046995968,8,2,'Join {"player":2,"entropy":1585867262714183857,"ante":5}',1800014416.0);
INSERT INTO "moves" VALUES(1585867255046995968,8,3,'Start {"player":1,"entropy":1585867262789681330}',1800014416.0);
INSERT INTO "moves" VALUES(1585867255046995968,8,4,'Play {"player":1,"seat":0,"presses":0,"press":[["roll",[2]]]}',1800014416.0);
INSERT INTO "moves" VALUES(1585867255046995968,9,0,'Open {"number":9,"terms":{"game_name":"shut-the-box","chosen":{"ante":5,"variant":"full-house"},"night":false,"starts_at":null},"commitment":"887bf140ce0b6a497ed8db5c7498a45454f0b2bd644b0313f7a82acc084d0027"}',1800014418.0);
INSERT INTO "moves" VALUES(1585867255046995968,9,1,'Join {"player":1,"entropy":1585867263024562359,"ante":5}',1800014418.0);
INSERT INTO "moves" VALUES(1585867255046995968,9,2,'Join {"player":2,"entropy":1585867263167168697,"ante":5}',1800014418.0);
INSERT INTO "moves" VALUES(1585867255046995968,9,3,'Start {"player":1,"entropy":1585867263259443386}',1800014418.0);
INSERT INTO "moves" VALUES(1585867255046995968,9,4,'Play {"player":2,"seat":1,"presses":0,"press":[["roll",[2]]]}',1800014418.0);
INSERT INTO "moves" VALUES(1585867255046995968,10,0,'Open {"number":10,"terms":{"game_name":"shut-the-box","chosen":{"ante":5,"variant":"fecha-a-caixa"},"night":false,"starts_at":null},"commitment":"81b04ae4944e1704a65bc3a57b6fc3b06a6b923e3c558d611f6a854b5539ec13"}',1800014420.0);
INSERT INTO "moves" VALUES(1585867255046995968,10,1,'Join {"player":1,"entropy":1585867263477547199,"ante":5}',1800014420.0);
INSERT INTO "moves" VALUES(1585867255046995968,10,2,'Join {"player":2,"entropy":1585867263565627585,"ante":5}',1800014420.0);
INSERT INTO "moves" VALUES(1585867255046995968,10,3,'Start {"player":1,"entropy":1585867263645319362}',1800014420.0);
INSERT INTO "moves" VALUES(1585867255046995968,10,4,'Play {"player":1,"seat":0,"presses":0,"press":[["roll",[2]]]}',1800014420.0);
INSERT INTO "moves" VALUES(1585867255046995968,11,0,'Open {"number":11,"terms":{"game_name":"shut-the-box","chosen":{"ante":5,"variant":"thai"},"night":false,"starts_at":null},"commitment":"c09322c415a5ac9ffb1a6cde7e927f480cc1d8afaf22b39a47797966c08e9c4b"}',1800014422.0);
INSERT INTO "moves" VALUES(1585867255046995968,11,1,'Join {"player":1,"entropy":1585867264010223818,"ante":5}',1800014422.0);
INSERT INTO "moves" VALUES(1585867255046995968,11,2,'Join {"player":2,"entropy":1585867264182190285,"ante":5}',1800014422.0);
INSERT INTO "moves" VALUES(1585867255046995968,11,3,'Start {"player":1,"entropy":1585867264266076366}',1800014422.0);
INSERT INTO "moves" VALUES(1585867255046995968,11,4,'Play {"player":1,"seat":0,"presses":0,"press":[["roll",[2]]]}',1800014422.0);
INSERT INTO "moves" VALUES(1585867255046995968,12,0,'Open {"number":12,"terms":{"game_name":"shut-the-box","chosen":{"ante":5,"variant":"double-shutter"},"night":false,"starts_at":null},"commitment":"a82872b96246dac512ddf0515f5da862a92ecebebcb92537b6e3e73199694c45"}',1800014424.0);
INSERT INTO "moves" VALUES(1585867255046995968,12,1,'Join {"player":1,"entropy":1585867264433848531,"ante":5}',1800014424.0);
INSERT INTO "moves" VALUES(1585867255046995968,12,2,'Join {"player":2,"entropy":1585867264538706133,"ante":5}',1800014424.0);
INSERT INTO "moves" VALUES(1585867255046995968,12,3,'Start {"player":1,"entropy":1585867264614203606}',1800014424.0);
INSERT INTO "moves" VALUES(1585867255046995968,12,4,'Play {"player":2,"seat":1,"presses":0,"press":[["roll",[2]]]}',1800014424.0);
INSERT INTO "moves" VALUES(1585867255046995968,13,0,'Open {"number":13,"terms":{"game_name":"cant-stop","chosen":{"ante":5,"board":"classic","pace":"quick"},"night":false,"starts_at":null},"commitment":"2a3f128306951f1ded174b8803ee1f0df0c6404bbe92682be21fd84accf5d540"}',1800014426.0);
INSERT INTO "moves" VALUES(1585867255046995968,13,1,'Join {"player":1,"entropy":1585867264857473243,"ante":5}',1800014426.0);
INSERT INTO "moves" VALUES(1585867255046995968,13,2,'Join {"player":2,"entropy":1585867264937165021,"ante":5}',1800014426.0);
INSERT INTO "moves" VALUES(1585867255046995968,13,3,'Start {"player":1,"entropy":1585867265021051102}',1800014426.0);
INSERT INTO "moves" VALUES(1585867255046995968,13,4,'Play {"player":2,"seat":1,"presses":0,"press":[["roll",[4]]]}',1800014426.0);
INSERT INTO "moves" VALUES(1585867255046995968,14,0,'Open {"number":14,"terms":{"game_name":"shut-the-box","chosen":{"ante":5,"for-the-box":true},"night":false,"starts_at":null},"commitment":"e14f5be83831f7fefa669d5a84daaa56ec01477dafc6701a83f243bc2228bb11"}',1800014428.0);
INSERT INTO "moves" VALUES(1585867255046995968,14,1,'Join {"player":1,"entropy":1585867265306263779,"ante":5}',1800014428.0);
INSERT INTO "moves" VALUES(1585867255046995968,14,2,'Join {"player":2,"entropy":1585867265364984037,"ante":5}',1800014428.0);
INSERT INTO "moves" VALUES(1585867255046995968,14,3,'Start {"player":1,"entropy":1585867265440481510}',1800014428.0);
INSERT INTO "moves" VALUES(1585867255046995968,14,4,'Play {"player":2,"seat":1,"presses":0,"press":[["roll",[2]]]}',1800014428.0);
CREATE TABLE nights (
    server_id BIGINT NOT NULL REFERENCES servers (id),
    number BIGINT NOT NULL,
    channel_id BIGINT NOT NULL,
    role_id BIGINT,
    chosen TEXT NOT NULL,
    weekly BIGINT NOT NULL,
    wall_time TEXT NOT NULL,
    due_at DOUBLE PRECISION,
    PRIMARY KEY (server_id, number)
);
CREATE TABLE players (
    server_id BIGINT NOT NULL REFERENCES servers (id),
    number BIGINT NOT NULL,
    user_id BIGINT,
    name TEXT NOT NULL,
    pings BIGINT NOT NULL DEFAULT 1,
    text_board BIGINT NOT NULL DEFAULT 0,
    barred BIGINT NOT NULL DEFAULT 0,
    PRIMARY KEY (server_id, number),
    UNIQUE (server_id, user_id)
);
INSERT INTO "players" VALUES(1585867255046995968,1,1042285456646995970,'Ann',1,0,0);
INSERT INTO "players" VALUES(1585867255046995968,2,1042285456646995971,'Bob',1,0,0);
INSERT INTO "players" VALUES(1585867255046995968,3,1042285456646995972,'Cid',1,0,0);
CREATE TABLE pubdice_migrations (version BIGINT PRIMARY KEY, name TEXT NOT NULL);
INSERT INTO "pubdice_migrations" VALUES(1,'0001_initial.sql');
CREATE TABLE ratings (
    server_id BIGINT NOT NULL REFERENCES servers (id),
    player BIGINT NOT NULL,
    game TEXT NOT NULL,
    mu DOUBLE PRECISION NOT NULL,
    sigma DOUBLE PRECISION NOT NULL,
    games BIGINT NOT NULL,
    takings TEXT NOT NULL,
    PRIMARY KEY (server_id, player, game)
);
INSERT INTO "ratings" VALUES(1585867255046995968,1,'shut-the-box',1477.6896,97.5,1,'[[2,-22.3104]]');
INSERT INTO "ratings" VALUES(1585867255046995968,2,'shut-the-box',1522.3104,97.5,1,'[[1,22.3104]]');
INSERT INTO "ratings" VALUES(1585867255046995968,1,'high-rollers',1522.3104,97.5,1,'[[2,22.3104]]');
INSERT INTO "ratings" VALUES(1585867255046995968,2,'high-rollers',1477.6896,97.5,1,'[[1,-22.3104]]');
CREATE TABLE reigns (
    server_id BIGINT NOT NULL REFERENCES servers (id),
    number BIGINT NOT NULL,
    player BIGINT NOT NULL,
    won_at DOUBLE PRECISION NOT NULL,
    defences BIGINT NOT NULL,
    ends_at DOUBLE PRECISION NOT NULL,
    PRIMARY KEY (server_id, number)
);
CREATE TABLE results (
    server_id BIGINT NOT NULL,
     
    serial BIGINT NOT NULL,
    player BIGINT NOT NULL,
    table_number BIGINT NOT NULL,
    game TEXT NOT NULL,
    scale TEXT NOT NULL,
    at DOUBLE PRECISION NOT NULL,
     
    day BIGINT NOT NULL,
    season BIGINT NOT NULL,
    people BIGINT NOT NULL,
    hinted BIGINT NOT NULL,
    staked BIGINT NOT NULL,
    net BIGINT NOT NULL,
    place BIGINT,
    walked_out BIGINT NOT NULL,
    prize BIGINT NOT NULL,
    score BIGINT NOT NULL,
    turns BIGINT NOT NULL,
    boxes_shut BIGINT NOT NULL,
    busts BIGINT NOT NULL,
     
    rating BIGINT,
    provisional BIGINT NOT NULL,
    PRIMARY KEY (server_id, serial, player),
    FOREIGN KEY (server_id, table_number) REFERENCES tables (server_id, number)
);
INSERT INTO "results" VALUES(1585867255046995968,1,1,1,'shut-the-box','9 tiles, any, high-shut, sum',1800014402.0,739996,1,2,0,10,-10,2,0,0,28,1,0,0,1478,1);
INSERT INTO "results" VALUES(1585867255046995968,1,2,1,'shut-the-box','9 tiles, any, high-shut, sum',1800014402.0,739996,1,2,0,10,10,1,0,20,14,1,0,0,1522,1);
INSERT INTO "results" VALUES(1585867255046995968,2,1,2,'high-rollers','first to 2',1800014404.0,739996,1,2,0,10,10,1,0,20,2,2,0,0,1522,1);
INSERT INTO "results" VALUES(1585867255046995968,2,2,2,'high-rollers','first to 2',1800014404.0,739996,1,2,0,10,-10,2,0,0,0,2,0,0,1478,1);
CREATE TABLE scales (
    server_id BIGINT NOT NULL REFERENCES servers (id),
    game TEXT NOT NULL,
    scale TEXT NOT NULL,
    turns BIGINT NOT NULL,
    PRIMARY KEY (server_id, game, scale)
);
INSERT INTO "scales" VALUES(1585867255046995968,'shut-the-box','9 tiles, any, high-shut, sum',2);
INSERT INTO "scales" VALUES(1585867255046995968,'high-rollers','first to 2',4);
CREATE TABLE seasons (
    server_id BIGINT NOT NULL REFERENCES servers (id),
    number BIGINT NOT NULL,
    ended_at DOUBLE PRECISION NOT NULL,
    games BIGINT NOT NULL,
    PRIMARY KEY (server_id, number)
);
CREATE TABLE servers (
    id BIGINT NOT NULL PRIMARY KEY,
    settings TEXT NOT NULL DEFAULT '{}',
    removed_at DOUBLE PRECISION,
     
    purging BIGINT NOT NULL DEFAULT 0,
     
    erasure_key TEXT
);
INSERT INTO "servers" VALUES(1585867255046995968,'{}',NULL,0,NULL);
CREATE TABLE stakes (
    server_id BIGINT NOT NULL,
    table_number BIGINT NOT NULL,
    player BIGINT NOT NULL,
    amount BIGINT NOT NULL,
    PRIMARY KEY (server_id, table_number, player),
    FOREIGN KEY (server_id, table_number) REFERENCES tables (server_id, number)
);
INSERT INTO "stakes" VALUES(1585867255046995968,3,1,10);
INSERT INTO "stakes" VALUES(1585867255046995968,3,2,10);
INSERT INTO "stakes" VALUES(1585867255046995968,3,3,15);
INSERT INTO "stakes" VALUES(1585867255046995968,4,1,10);
INSERT INTO "stakes" VALUES(1585867255046995968,5,1,5);
INSERT INTO "stakes" VALUES(1585867255046995968,5,2,5);
INSERT INTO "stakes" VALUES(1585867255046995968,5,3,5);
INSERT INTO "stakes" VALUES(1585867255046995968,6,1,5);
INSERT INTO "stakes" VALUES(1585867255046995968,6,2,5);
INSERT INTO "stakes" VALUES(1585867255046995968,7,1,5);
INSERT INTO "stakes" VALUES(1585867255046995968,7,2,5);
INSERT INTO "stakes" VALUES(1585867255046995968,8,1,5);
INSERT INTO "stakes" VALUES(1585867255046995968,8,2,5);
INSERT INTO "stakes" VALUES(1585867255046995968,9,1,5);
INSERT INTO "stakes" VALUES(1585867255046995968,9,2,5);
INSERT INTO "stakes" VALUES(1585867255046995968,10,1,5);
INSERT INTO "stakes" VALUES(1585867255046995968,10,2,5);
INSERT INTO "stakes" VALUES(1585867255046995968,11,1,5);
INSERT INTO "stakes" VALUES(1585867255046995968,11,2,5);
INSERT INTO "stakes" VALUES(1585867255046995968,12,1,5);
INSERT INTO "stakes" VALUES(1585867255046995968,12,2,5);
INSERT INTO "stakes" VALUES(1585867255046995968,13,1,5);
INSERT INTO "stakes" VALUES(1585867255046995968,13,2,5);
INSERT INTO "stakes" VALUES(1585867255046995968,14,1,5);
INSERT INTO "stakes" VALUES(1585867255046995968,14,2,5);
CREATE TABLE standings (
    server_id BIGINT NOT NULL REFERENCES servers (id),
    player BIGINT NOT NULL,
    board TEXT NOT NULL,
    span TEXT NOT NULL,
    period BIGINT NOT NULL,
     
    total TEXT NOT NULL,
    turns BIGINT NOT NULL,
    provisional BIGINT NOT NULL,
    merit BIGINT NOT NULL,
    PRIMARY KEY (server_id, player, board, span)
);
INSERT INTO "standings" VALUES(1585867255046995968,1,'wins//','day',739996,'1',0,0,1);
INSERT INTO "standings" VALUES(1585867255046995968,1,'wins//','week',739992,'1',0,0,1);
INSERT INTO "standings" VALUES(1585867255046995968,1,'wins//','month',739982,'1',0,0,1);
INSERT INTO "standings" VALUES(1585867255046995968,1,'wins//','season',1,'1',0,0,1);
INSERT INTO "standings" VALUES(1585867255046995968,1,'wins//','ever',0,'1',0,0,1);
INSERT INTO "standings" VALUES(1585867255046995968,1,'net//','day',739996,'0',0,0,0);
INSERT INTO "standings" VALUES(1585867255046995968,1,'net//','week',739992,'0',0,0,0);
INSERT INTO "standings" VALUES(1585867255046995968,1,'net//','month',739982,'0',0,0,0);
INSERT INTO "standings" VALUES(1585867255046995968,1,'net//','season',1,'0',0,0,0);
INSERT INTO "standings" VALUES(1585867255046995968,1,'net//','ever',0,'0',0,0,0);
INSERT INTO "standings" VALUES(1585867255046995968,1,'wins/shut-the-box/','day',739996,'0',0,0,0);
INSERT INTO "standings" VALUES(1585867255046995968,1,'wins/shut-the-box/','week',739992,'0',0,0,0);
INSERT INTO "standings" VALUES(1585867255046995968,1,'wins/shut-the-box/','month',739982,'0',0,0,0);
INSERT INTO "standings" VALUES(1585867255046995968,1,'wins/shut-the-box/','season',1,'0',0,0,0);
INSERT INTO "standings" VALUES(1585867255046995968,1,'wins/shut-the-box/','ever',0,'0',0,0,0);
INSERT INTO "standings" VALUES(1585867255046995968,1,'net/shut-the-box/','day',739996,'-10',0,0,-10);
INSERT INTO "standings" VALUES(1585867255046995968,1,'net/shut-the-box/','week',739992,'-10',0,0,-10);
INSERT INTO "standings" VALUES(1585867255046995968,1,'net/shut-the-box/','month',739982,'-10',0,0,-10);
INSERT INTO "standings" VALUES(1585867255046995968,1,'net/shut-the-box/','season',1,'-10',0,0,-10);
INSERT INTO "standings" VALUES(1585867255046995968,1,'net/shut-the-box/','ever',0,'-10',0,0,-10);
INSERT INTO "standings" VALUES(1585867255046995968,1,'average/shut-the-box/f1bba49e','day',739996,'28',1,1,-4611686018427390704);
INSERT INTO "standings" VALUES(1585867255046995968,1,'average/shut-the-box/f1bba49e','week',739992,'28',1,1,-4611686018427390704);
INSERT INTO "standings" VALUES(1585867255046995968,1,'average/shut-the-box/f1bba49e','month',739982,'28',1,1,-4611686018427390704);
INSERT INTO "standings" VALUES(1585867255046995968,1,'average/shut-the-box/f1bba49e','season',1,'28',1,1,-4611686018427390704);
INSERT INTO "standings" VALUES(1585867255046995968,1,'average/shut-the-box/f1bba49e','ever',0,'28',1,1,-4611686018427390704);
INSERT INTO "standings" VALUES(1585867255046995968,1,'rating/shut-the-box/','day',739996,'1478',0,1,-4611686018427386426);
INSERT INTO "standings" VALUES(1585867255046995968,1,'rating/shut-the-box/','week',739992,'1478',0,1,-4611686018427386426);
INSERT INTO "standings" VALUES(1585867255046995968,1,'rating/shut-the-box/','month',739982,'1478',0,1,-4611686018427386426);
INSERT INTO "standings" VALUES(1585867255046995968,1,'rating/shut-the-box/','season',1,'1478',0,1,-4611686018427386426);
INSERT INTO "standings" VALUES(1585867255046995968,1,'rating/shut-the-box/','ever',0,'1478',0,1,-4611686018427386426);
INSERT INTO "standings" VALUES(1585867255046995968,2,'wins//','day',739996,'1',0,0,1);
INSERT INTO "standings" VALUES(1585867255046995968,2,'wins//','week',739992,'1',0,0,1);
INSERT INTO "standings" VALUES(1585867255046995968,2,'wins//','month',739982,'1',0,0,1);
INSERT INTO "standings" VALUES(1585867255046995968,2,'wins//','season',1,'1',0,0,1);
INSERT INTO "standings" VALUES(1585867255046995968,2,'wins//','ever',0,'1',0,0,1);
INSERT INTO "standings" VALUES(1585867255046995968,2,'net//','day',739996,'0',0,0,0);
INSERT INTO "standings" VALUES(1585867255046995968,2,'net//','week',739992,'0',0,0,0);
INSERT INTO "standings" VALUES(1585867255046995968,2,'net//','month',739982,'0',0,0,0);
INSERT INTO "standings" VALUES(1585867255046995968,2,'net//','season',1,'0',0,0,0);
INSERT INTO "standings" VALUES(1585867255046995968,2,'net//','ever',0,'0',0,0,0);
INSERT INTO "standings" VALUES(1585867255046995968,2,'wins/shut-the-box/','day',739996,'1',0,0,1);
INSERT INTO "standings" VALUES(1585867255046995968,2,'wins/shut-the-box/','week',739992,'1',0,0,1);
INSERT INTO "standings" VALUES(1585867255046995968,2,'wins/shut-the-box/','month',739982,'1',0,0,1);
INSERT INTO "standings" VALUES(1585867255046995968,2,'wins/shut-the-box/','season',1,'1',0,0,1);
INSERT INTO "standings" VALUES(1585867255046995968,2,'wins/shut-the-box/','ever',0,'1',0,0,1);
INSERT INTO "standings" VALUES(1585867255046995968,2,'net/shut-the-box/','day',739996,'10',0,0,10);
INSERT INTO "standings" VALUES(1585867255046995968,2,'net/shut-the-box/','week',739992,'10',0,0,10);
INSERT INTO "standings" VALUES(1585867255046995968,2,'net/shut-the-box/','month',739982,'10',0,0,10);
INSERT INTO "standings" VALUES(1585867255046995968,2,'net/shut-the-box/','season',1,'10',0,0,10);
INSERT INTO "standings" VALUES(1585867255046995968,2,'net/shut-the-box/','ever',0,'10',0,0,10);
INSERT INTO "standings" VALUES(1585867255046995968,2,'average/shut-the-box/f1bba49e','day',739996,'14',1,1,-4611686018427389304);
INSERT INTO "standings" VALUES(1585867255046995968,2,'average/shut-the-box/f1bba49e','week',739992,'14',1,1,-4611686018427389304);
INSERT INTO "standings" VALUES(1585867255046995968,2,'average/shut-the-box/f1bba49e','month',739982,'14',1,1,-4611686018427389304);
INSERT INTO "standings" VALUES(1585867255046995968,2,'average/shut-the-box/f1bba49e','season',1,'14',1,1,-4611686018427389304);
INSERT INTO "standings" VALUES(1585867255046995968,2,'average/shut-the-box/f1bba49e','ever',0,'14',1,1,-4611686018427389304);
INSERT INTO "standings" VALUES(1585867255046995968,2,'rating/shut-the-box/','day',739996,'1522',0,1,-4611686018427386382);
INSERT INTO "standings" VALUES(1585867255046995968,2,'rating/shut-the-box/','week',739992,'1522',0,1,-4611686018427386382);
INSERT INTO "standings" VALUES(1585867255046995968,2,'rating/shut-the-box/','month',739982,'1522',0,1,-4611686018427386382);
INSERT INTO "standings" VALUES(1585867255046995968,2,'rating/shut-the-box/','season',1,'1522',0,1,-4611686018427386382);
INSERT INTO "standings" VALUES(1585867255046995968,2,'rating/shut-the-box/','ever',0,'1522',0,1,-4611686018427386382);
INSERT INTO "standings" VALUES(1585867255046995968,1,'wins/high-rollers/','day',739996,'1',0,0,1);
INSERT INTO "standings" VALUES(1585867255046995968,1,'wins/high-rollers/','week',739992,'1',0,0,1);
INSERT INTO "standings" VALUES(1585867255046995968,1,'wins/high-rollers/','month',739982,'1',0,0,1);
INSERT INTO "standings" VALUES(1585867255046995968,1,'wins/high-rollers/','season',1,'1',0,0,1);
INSERT INTO "standings" VALUES(1585867255046995968,1,'wins/high-rollers/','ever',0,'1',0,0,1);
INSERT INTO "standings" VALUES(1585867255046995968,1,'net/high-rollers/','day',739996,'10',0,0,10);
INSERT INTO "standings" VALUES(1585867255046995968,1,'net/high-rollers/','week',739992,'10',0,0,10);
INSERT INTO "standings" VALUES(1585867255046995968,1,'net/high-rollers/','month',739982,'10',0,0,10);
INSERT INTO "standings" VALUES(1585867255046995968,1,'net/high-rollers/','season',1,'10',0,0,10);
INSERT INTO "standings" VALUES(1585867255046995968,1,'net/high-rollers/','ever',0,'10',0,0,10);
INSERT INTO "standings" VALUES(1585867255046995968,1,'average/high-rollers/57b1d9c2','day',739996,'2',2,1,-4611686018427387804);
INSERT INTO "standings" VALUES(1585867255046995968,1,'average/high-rollers/57b1d9c2','week',739992,'2',2,1,-4611686018427387804);
INSERT INTO "standings" VALUES(1585867255046995968,1,'average/high-rollers/57b1d9c2','month',739982,'2',2,1,-4611686018427387804);
INSERT INTO "standings" VALUES(1585867255046995968,1,'average/high-rollers/57b1d9c2','season',1,'2',2,1,-4611686018427387804);
INSERT INTO "standings" VALUES(1585867255046995968,1,'average/high-rollers/57b1d9c2','ever',0,'2',2,1,-4611686018427387804);
INSERT INTO "standings" VALUES(1585867255046995968,1,'rating/high-rollers/','day',739996,'1522',0,1,-4611686018427386382);
INSERT INTO "standings" VALUES(1585867255046995968,1,'rating/high-rollers/','week',739992,'1522',0,1,-4611686018427386382);
INSERT INTO "standings" VALUES(1585867255046995968,1,'rating/high-rollers/','month',739982,'1522',0,1,-4611686018427386382);
INSERT INTO "standings" VALUES(1585867255046995968,1,'rating/high-rollers/','season',1,'1522',0,1,-4611686018427386382);
INSERT INTO "standings" VALUES(1585867255046995968,1,'rating/high-rollers/','ever',0,'1522',0,1,-4611686018427386382);
INSERT INTO "standings" VALUES(1585867255046995968,2,'wins/high-rollers/','day',739996,'0',0,0,0);
INSERT INTO "standings" VALUES(1585867255046995968,2,'wins/high-rollers/','week',739992,'0',0,0,0);
INSERT INTO "standings" VALUES(1585867255046995968,2,'wins/high-rollers/','month',739982,'0',0,0,0);
INSERT INTO "standings" VALUES(1585867255046995968,2,'wins/high-rollers/','season',1,'0',0,0,0);
INSERT INTO "standings" VALUES(1585867255046995968,2,'wins/high-rollers/','ever',0,'0',0,0,0);
INSERT INTO "standings" VALUES(1585867255046995968,2,'net/high-rollers/','day',739996,'-10',0,0,-10);
INSERT INTO "standings" VALUES(1585867255046995968,2,'net/high-rollers/','week',739992,'-10',0,0,-10);
INSERT INTO "standings" VALUES(1585867255046995968,2,'net/high-rollers/','month',739982,'-10',0,0,-10);
INSERT INTO "standings" VALUES(1585867255046995968,2,'net/high-rollers/','season',1,'-10',0,0,-10);
INSERT INTO "standings" VALUES(1585867255046995968,2,'net/high-rollers/','ever',0,'-10',0,0,-10);
INSERT INTO "standings" VALUES(1585867255046995968,2,'average/high-rollers/57b1d9c2','day',739996,'0',2,1,-4611686018427387904);
INSERT INTO "standings" VALUES(1585867255046995968,2,'average/high-rollers/57b1d9c2','week',739992,'0',2,1,-4611686018427387904);
INSERT INTO "standings" VALUES(1585867255046995968,2,'average/high-rollers/57b1d9c2','month',739982,'0',2,1,-4611686018427387904);
INSERT INTO "standings" VALUES(1585867255046995968,2,'average/high-rollers/57b1d9c2','season',1,'0',2,1,-4611686018427387904);
INSERT INTO "standings" VALUES(1585867255046995968,2,'average/high-rollers/57b1d9c2','ever',0,'0',2,1,-4611686018427387904);
INSERT INTO "standings" VALUES(1585867255046995968,2,'rating/high-rollers/','day',739996,'1478',0,1,-4611686018427386426);
INSERT INTO "standings" VALUES(1585867255046995968,2,'rating/high-rollers/','week',739992,'1478',0,1,-4611686018427386426);
INSERT INTO "standings" VALUES(1585867255046995968,2,'rating/high-rollers/','month',739982,'1478',0,1,-4611686018427386426);
INSERT INTO "standings" VALUES(1585867255046995968,2,'rating/high-rollers/','season',1,'1478',0,1,-4611686018427386426);
INSERT INTO "standings" VALUES(1585867255046995968,2,'rating/high-rollers/','ever',0,'1478',0,1,-4611686018427386426);
CREATE TABLE tables (
    server_id BIGINT NOT NULL REFERENCES servers (id),
    number BIGINT NOT NULL,
    channel_id BIGINT NOT NULL,
    message_id BIGINT,
    can_attach BIGINT NOT NULL,
    night BIGINT NOT NULL,
    for_the_box BIGINT NOT NULL,
    rematch BIGINT,
    phase TEXT NOT NULL,
    version BIGINT NOT NULL,
    changed_at DOUBLE PRECISION NOT NULL,
    closed_at DOUBLE PRECISION,
    due_at DOUBLE PRECISION,
     
    owed DOUBLE PRECISION NOT NULL DEFAULT 0,
     
    unseen_since DOUBLE PRECISION,
    redraw_at DOUBLE PRECISION,
    failed_redraws BIGINT NOT NULL DEFAULT 0,
    secret TEXT NOT NULL,
    state TEXT NOT NULL,
    PRIMARY KEY (server_id, number),
    CHECK ((closed_at IS NULL) = (due_at IS NOT NULL))
);
INSERT INTO "tables" VALUES(1585867255046995968,1,1585867255369957399,1585867255504175129,1,0,0,NULL,'settled',19,1800014402.0,1800014402.0,NULL,0.0,NULL,NULL,0,'0000000000000000000000000000000000000000000000000000000000000001','shut-the-box {"number":1,"terms":{"game_name":"shut-the-box","chosen":{"ante":10},"night":false,"starts_at":null},"commitment":"ec4916dd28fc4c10d78e287ca5d9cc51ee1ae73cbfde08c6b37324cbfaac8bc5","active_at":1800014402.0,"version":19,"phase":"settled","seats":[{"player":1,"colour":0,"entropy":1585867255369957400,"level":null,"presses":5,"deadline":null,"begun":false,"missed":0},{"player":2,"colour":1,"entropy":1585867255567089690,"level":null,"presses":11,"deadline":null,"begun":false,"missed":0}],"bets":[],"visitors":[1,2],"match":{"position":{"box":{"tiles":9,"closing":"any","one_die":"high-shut","scoring":"sum","back_row":false},"contest":{"rounds":1,"limit":0,"playoff":false,"together":false},"first":1,"playing":[1],"waiting":[],"scores":[[28],[14]],"turns":[{"open":[1,3,4,5,7,8],"roll":[1,1],"ending":"stuck"},{"open":[6,8],"roll":[6,5],"ending":"stuck"}],"round":0,"turn":2,"playoff_from":null,"on_show":0},"salt":"0caa2a8139161010a957784327348322","thrown":[6,12],"computers":[],"forfeits":[],"abandoned":false},"nudge_at":null,"touched":true,"hinted":false,"result":{"places":[2,1],"prizes":[0,20],"bets_paid":[]},"why":null}');
INSERT INTO "tables" VALUES(1585867255046995968,2,1585867257450332221,1585867257525829695,1,0,0,NULL,'settled',30,1800014404.0,1800014404.0,NULL,0.0,NULL,NULL,0,'0000000000000000000000000000000000000000000000000000000000000002','high-rollers {"number":2,"terms":{"game_name":"high-rollers","chosen":{"ante":10},"night":false,"starts_at":null},"commitment":"9267d3dbed802941483f1afa2a6bc68de5f653128aca9bf1461c5d0a3ad36ed2","active_at":1800014404.0,"version":30,"phase":"settled","seats":[{"player":1,"colour":0,"entropy":1585867257454526526,"level":null,"presses":12,"deadline":null,"begun":false,"missed":0},{"player":2,"colour":1,"entropy":1585867257567772736,"level":null,"presses":15,"deadline":null,"begun":false,"missed":0}],"bets":[],"visitors":[1,2],"match":{"position":{"opener":1,"control":1,"seat":1,"open":[1,2,3,4,5,6,7,8,9],"roll":[],"insured":[],"markers":[0,0],"games":[{"winner":0,"how":"only-the-one","open":[1],"roll":[2,4]},{"winner":0,"how":"stuck","open":[1,4],"roll":[5,4]}],"playing":[0],"turn":13},"salt":"827ca369ee5cb374c6bd39bdeb914f4b","thrown":[12,18],"computers":[],"forfeits":[],"abandoned":false},"nudge_at":null,"touched":true,"hinted":false,"result":{"places":[1,2],"prizes":[20,0],"bets_paid":[]},"why":null}');
INSERT INTO "tables" VALUES(1585867255046995968,3,1585867259442626681,1585867259484569723,1,0,0,NULL,'lobby',3,1800014406.0,NULL,1800015328.0,22.0,1800014406.0,1800014411.0,0,'0000000000000000000000000000000000000000000000000000000000000003','shut-the-box {"number":3,"terms":{"game_name":"shut-the-box","chosen":{"ante":10},"night":false,"starts_at":null},"commitment":"d9147961436944f43cd99d28b2bbddbf452ef872b30c8279e255e7daafc7f946","active_at":1800014406.0,"version":3,"phase":"lobby","seats":[{"player":1,"colour":0,"entropy":1585867259442626682,"level":null,"presses":0,"deadline":null,"begun":false,"missed":0},{"player":2,"colour":1,"entropy":1585867259513929852,"level":null,"presses":0,"deadline":null,"begun":false,"missed":0}],"bets":[{"punter":3,"on":2,"amount":15}],"visitors":[1,2],"match":null,"nudge_at":null,"touched":false,"hinted":false,"result":null,"why":null}');
INSERT INTO "tables" VALUES(1585867255046995968,4,1585867259677507711,1585867259727839361,1,0,0,NULL,'playing',10,1800014408.0,NULL,1800014429.5,20.0,1800014408.0,1800014413.0,0,'0000000000000000000000000000000000000000000000000000000000000004','shut-the-box {"number":4,"terms":{"game_name":"shut-the-box","chosen":{"ante":10,"rounds":3},"night":false,"starts_at":null},"commitment":"e38990d0c7fc009880a9c07c23842e886c6bbdc964ce6bdd5817ad357335ee6f","active_at":1800014408.0,"version":10,"phase":"playing","seats":[{"player":1,"colour":0,"entropy":1585867259677507712,"level":null,"presses":7,"deadline":null,"begun":false,"missed":0},{"player":-1,"colour":1,"entropy":0,"level":"expert","presses":0,"deadline":1800014409.5,"begun":false,"missed":0}],"bets":[],"visitors":[1,-1],"match":{"position":{"box":{"tiles":9,"closing":"any","one_die":"high-shut","scoring":"sum","back_row":false},"contest":{"rounds":3,"limit":0,"playoff":true,"together":false},"first":0,"playing":[0,1],"waiting":[1],"scores":[[20],[]],"turns":[{"open":[1,5,6,8],"roll":[3,1],"ending":"stuck"},{"open":[1,2,3,4,5,6,7,8,9],"roll":[],"ending":""}],"round":0,"turn":1,"playoff_from":null,"on_show":0},"salt":"470d332a4c3a21dc0128f0d017e82ba8","thrown":[8,0],"computers":[1],"forfeits":[],"abandoned":false},"nudge_at":null,"touched":true,"hinted":false,"result":null,"why":null}');
INSERT INTO "tables" VALUES(1585867255046995968,5,1585867260524757139,1585867260554117269,1,1,0,NULL,'playing',5,1800014410.0,NULL,1800014428.0,18.0,1800014412.0,1800014417.0,0,'0000000000000000000000000000000000000000000000000000000000000005','shut-the-box {"number":5,"terms":{"game_name":"shut-the-box","chosen":{"ante":5},"night":true,"starts_at":null},"commitment":"96de8fc8c256fa1e1556d41af431cace7dca68707c78dd88c3acab8b17164c47","active_at":1800014410.0,"version":5,"phase":"playing","seats":[{"player":1,"colour":0,"entropy":1585867260524757140,"level":null,"presses":1,"deadline":1800014530.0,"begun":true,"missed":0},{"player":2,"colour":1,"entropy":1585867260583477398,"level":null,"presses":0,"deadline":1800014530.0,"begun":false,"missed":0},{"player":3,"colour":2,"entropy":1585867260638003351,"level":null,"presses":0,"deadline":1800014530.0,"begun":false,"missed":0}],"bets":[],"visitors":[1,2,3],"match":{"position":{"box":{"tiles":9,"closing":"any","one_die":"high-shut","scoring":"sum","back_row":false},"contest":{"rounds":5,"limit":0,"playoff":false,"together":true},"first":0,"playing":[0,1,2],"waiting":[0,1,2],"scores":[[],[],[]],"turns":[{"open":[1,2,3,4,5,6,7,8,9],"roll":[3,2],"ending":""},{"open":[1,2,3,4,5,6,7,8,9],"roll":[],"ending":""},{"open":[1,2,3,4,5,6,7,8,9],"roll":[],"ending":""}],"round":0,"turn":1,"playoff_from":null,"on_show":null},"salt":"a98e25a29de94de0c5d35666378a2ee1","thrown":[2,0,0],"computers":[],"forfeits":[],"abandoned":false},"nudge_at":1800014410.0,"touched":true,"hinted":false,"result":null,"why":null}');
INSERT INTO "tables" VALUES(1585867255046995968,6,1585867260906438814,1585867261015490720,1,0,0,NULL,'playing',4,1800014412.0,NULL,1800014548.0,16.0,1800014412.0,1800014417.0,0,'0000000000000000000000000000000000000000000000000000000000000006','shut-the-box {"number":6,"terms":{"game_name":"shut-the-box","chosen":{"ante":5},"night":false,"starts_at":null},"commitment":"d1ec675902ef1633427ca360b290b0b3045a0d9058ddb5e648b4c3c3224c5c68","active_at":1800014412.0,"version":4,"phase":"playing","seats":[{"player":1,"colour":0,"entropy":1585867260906438815,"level":null,"presses":1,"deadline":1800014532.0,"begun":true,"missed":0},{"player":2,"colour":1,"entropy":1585867261053239457,"level":null,"presses":0,"deadline":null,"begun":false,"missed":0}],"bets":[],"visitors":[1,2],"match":{"position":{"box":{"tiles":9,"closing":"any","one_die":"high-shut","scoring":"sum","back_row":false},"contest":{"rounds":1,"limit":0,"playoff":false,"together":false},"first":0,"playing":[0,1],"waiting":[0,1],"scores":[[],[]],"turns":[{"open":[1,2,3,4,5,6,7,8,9],"roll":[6,5],"ending":""},{"open":[1,2,3,4,5,6,7,8,9],"roll":[],"ending":""}],"round":0,"turn":0,"playoff_from":null,"on_show":null},"salt":"a5208b1438ae224f9958b03f894185a7","thrown":[2,0],"computers":[],"forfeits":[],"abandoned":false},"nudge_at":null,"touched":true,"hinted":false,"result":null,"why":null}');
INSERT INTO "tables" VALUES(1585867255046995968,7,1585867261300703398,1585867261489447080,1,0,0,NULL,'playing',4,1800014414.0,NULL,1800014548.0,14.0,1800014414.0,1800014419.0,0,'0000000000000000000000000000000000000000000000000000000000000007','cant-stop {"number":7,"terms":{"game_name":"cant-stop","chosen":{"ante":5},"night":false,"starts_at":null},"commitment":"48428bdb7ddd829410d6bbb924fdeb3a3d7e88c2577bffae073b990c6f061d08","active_at":1800014414.0,"version":4,"phase":"playing","seats":[{"player":1,"colour":0,"entropy":1585867261304897703,"level":null,"presses":1,"deadline":1800014534.0,"begun":true,"missed":0},{"player":2,"colour":1,"entropy":1585867261984374953,"level":null,"presses":0,"deadline":null,"begun":false,"missed":0}],"bets":[],"visitors":[1,2],"match":{"position":{"mountain":{"board":"ten","claims":"own","to_win":3},"playing":[0,1],"seat":0,"markers":[[0,0,0,0,0,0,0,0,0,0,0,0,0],[0,0,0,0,0,0,0,0,0,0,0,0,0]],"tallies":[[0,0,0,0],[0,0,0,0]],"runners":[],"roll":[3,3,3,1],"closed":[],"turn":0,"last":null},"salt":"4911e668b1e78066b04d5b4f347d5db1","thrown":[4,0],"computers":[],"forfeits":[],"abandoned":false},"nudge_at":null,"touched":true,"hinted":false,"result":null,"why":null}');
INSERT INTO "tables" VALUES(1585867255046995968,8,1585867262647074990,1585867262684823728,1,0,0,NULL,'playing',4,1800014416.0,NULL,1800014548.0,12.0,1800014416.0,1800014421.0,0,'0000000000000000000000000000000000000000000000000000000000000008','high-rollers {"number":8,"terms":{"game_name":"high-rollers","chosen":{"ante":5},"night":false,"starts_at":null},"commitment":"38df1c1f64a24a77b23393bca50dff872e31edc4f3b5aa3b90ad0b82f4f089b6","active_at":1800014416.0,"version":4,"phase":"playing","seats":[{"player":1,"colour":0,"entropy":1585867262651269295,"level":null,"presses":1,"deadline":1800014536.0,"begun":true,"missed":0},{"player":2,"colour":1,"entropy":1585867262714183857,"level":null,"presses":0,"deadline":null,"begun":false,"missed":0}],"bets":[],"visitors":[1,2],"match":{"position":{"opener":0,"control":0,"seat":0,"open":[1,2,3,4,5,6,7,8,9],"roll":[4,3],"insured":[],"markers":[0,0],"games":[],"playing":[0,1],"turn":0},"salt":"23a44de8a801537f428ae085575f2256","thrown":[2,0],"computers":[],"forfeits":[],"abandoned":false},"nudge_at":null,"touched":true,"hinted":false,"result":null,"why":null}');
INSERT INTO "tables" VALUES(1585867255046995968,9,1585867263024562358,1585867263137808568,1,0,0,NULL,'playing',4,1800014418.0,NULL,1800014548.0,10.0,1800014418.0,1800014423.0,0,'0000000000000000000000000000000000000000000000000000000000000009','shut-the-box {"number":9,"terms":{"game_name":"shut-the-box","chosen":{"ante":5,"variant":"full-house"},"night":false,"starts_at":null},"commitment":"887bf140ce0b6a497ed8db5c7498a45454f0b2bd644b0313f7a82acc084d0027","active_at":1800014418.0,"version":4,"phase":"playing","seats":[{"player":1,"colour":0,"entropy":1585867263024562359,"level":null,"presses":0,"deadline":null,"begun":false,"missed":0},{"player":2,"colour":1,"entropy":1585867263167168697,"level":null,"presses":1,"deadline":1800014538.0,"begun":true,"missed":0}],"bets":[],"visitors":[1,2],"match":{"position":{"box":{"tiles":12,"closing":"any","one_die":"high-shut","scoring":"sum","back_row":false},"contest":{"rounds":1,"limit":0,"playoff":false,"together":false},"first":1,"playing":[0,1],"waiting":[1,0],"scores":[[],[]],"turns":[{"open":[1,2,3,4,5,6,7,8,9,10,11,12],"roll":[],"ending":""},{"open":[1,2,3,4,5,6,7,8,9,10,11,12],"roll":[5,1],"ending":""}],"round":0,"turn":0,"playoff_from":null,"on_show":null},"salt":"b21540fc0b07f7308a0bd4780ce7f8da","thrown":[0,2],"computers":[],"forfeits":[],"abandoned":false},"nudge_at":null,"touched":true,"hinted":false,"result":null,"why":null}');
INSERT INTO "tables" VALUES(1585867255046995968,10,1585867263477547198,1585867263532073152,1,0,0,NULL,'playing',4,1800014420.0,NULL,1800014448.0,8.0,1800014422.0,1800014427.0,0,'000000000000000000000000000000000000000000000000000000000000000a','shut-the-box {"number":10,"terms":{"game_name":"shut-the-box","chosen":{"ante":5,"variant":"fecha-a-caixa"},"night":false,"starts_at":null},"commitment":"81b04ae4944e1704a65bc3a57b6fc3b06a6b923e3c558d611f6a854b5539ec13","active_at":1800014420.0,"version":4,"phase":"playing","seats":[{"player":1,"colour":0,"entropy":1585867263477547199,"level":null,"presses":1,"deadline":1800014540.0,"begun":true,"missed":0},{"player":2,"colour":1,"entropy":1585867263565627585,"level":null,"presses":0,"deadline":1800014540.0,"begun":false,"missed":0}],"bets":[],"visitors":[1,2],"match":{"position":{"box":{"tiles":10,"closing":"any","one_die":"high-shut","scoring":"sum","back_row":false},"contest":{"rounds":1,"limit":0,"playoff":false,"together":true},"first":0,"playing":[0,1],"waiting":[0,1],"scores":[[],[]],"turns":[{"open":[1,2,3,4,5,6,7,8,9,10],"roll":[1,1],"ending":""},{"open":[1,2,3,4,5,6,7,8,9,10],"roll":[],"ending":""}],"round":0,"turn":1,"playoff_from":null,"on_show":null},"salt":"069b7e47dd5b6adb0005b646861c95f7","thrown":[2,0],"computers":[],"forfeits":[],"abandoned":false},"nudge_at":1800014440.0,"touched":true,"hinted":false,"result":null,"why":null}');
INSERT INTO "tables" VALUES(1585867255046995968,11,1585867264010223817,1585867264144441548,1,0,0,NULL,'playing',4,1800014422.0,NULL,1800014548.0,6.0,1800014422.0,1800014427.0,0,'000000000000000000000000000000000000000000000000000000000000000b','shut-the-box {"number":11,"terms":{"game_name":"shut-the-box","chosen":{"ante":5,"variant":"thai"},"night":false,"starts_at":null},"commitment":"c09322c415a5ac9ffb1a6cde7e927f480cc1d8afaf22b39a47797966c08e9c4b","active_at":1800014422.0,"version":4,"phase":"playing","seats":[{"player":1,"colour":0,"entropy":1585867264010223818,"level":null,"presses":1,"deadline":1800014542.0,"begun":true,"missed":0},{"player":2,"colour":1,"entropy":1585867264182190285,"level":null,"presses":0,"deadline":null,"begun":false,"missed":0}],"bets":[],"visitors":[1,2],"match":{"position":{"box":{"tiles":9,"closing":"one-tile","one_die":"never","scoring":"sum","back_row":false},"contest":{"rounds":1,"limit":0,"playoff":false,"together":false},"first":0,"playing":[0,1],"waiting":[0,1],"scores":[[],[]],"turns":[{"open":[1,2,3,4,5,6,7,8,9],"roll":[3,5],"ending":""},{"open":[1,2,3,4,5,6,7,8,9],"roll":[],"ending":""}],"round":0,"turn":0,"playoff_from":null,"on_show":null},"salt":"bd74d604ce4d6b329379086c7d2c8914","thrown":[2,0],"computers":[],"forfeits":[],"abandoned":false},"nudge_at":null,"touched":true,"hinted":false,"result":null,"why":null}');
INSERT INTO "tables" VALUES(1585867255046995968,12,1585867264433848530,1585867264496763092,1,0,0,NULL,'playing',4,1800014424.0,NULL,1800014548.0,4.0,1800014424.0,1800014429.0,0,'000000000000000000000000000000000000000000000000000000000000000c','shut-the-box {"number":12,"terms":{"game_name":"shut-the-box","chosen":{"ante":5,"variant":"double-shutter"},"night":false,"starts_at":null},"commitment":"a82872b96246dac512ddf0515f5da862a92ecebebcb92537b6e3e73199694c45","active_at":1800014424.0,"version":4,"phase":"playing","seats":[{"player":1,"colour":0,"entropy":1585867264433848531,"level":null,"presses":0,"deadline":null,"begun":false,"missed":0},{"player":2,"colour":1,"entropy":1585867264538706133,"level":null,"presses":1,"deadline":1800014544.0,"begun":true,"missed":0}],"bets":[],"visitors":[1,2],"match":{"position":{"box":{"tiles":9,"closing":"any","one_die":"total-six","scoring":"sum","back_row":true},"contest":{"rounds":1,"limit":0,"playoff":false,"together":false},"first":1,"playing":[0,1],"waiting":[1,0],"scores":[[],[]],"turns":[{"open":[-9,-8,-7,-6,-5,-4,-3,-2,-1,1,2,3,4,5,6,7,8,9],"roll":[],"ending":""},{"open":[-9,-8,-7,-6,-5,-4,-3,-2,-1,1,2,3,4,5,6,7,8,9],"roll":[2,6],"ending":""}],"round":0,"turn":0,"playoff_from":null,"on_show":null},"salt":"379105059953b18695f0a1830dbcca60","thrown":[0,2],"computers":[],"forfeits":[],"abandoned":false},"nudge_at":null,"touched":true,"hinted":false,"result":null,"why":null}');
INSERT INTO "tables" VALUES(1585867255046995968,13,1585867264857473242,1585867264911999196,1,0,0,NULL,'playing',4,1800014426.0,NULL,1800014548.0,2.0,1800014426.0,1800014431.0,0,'000000000000000000000000000000000000000000000000000000000000000d','cant-stop {"number":13,"terms":{"game_name":"cant-stop","chosen":{"ante":5,"board":"classic","pace":"quick"},"night":false,"starts_at":null},"commitment":"2a3f128306951f1ded174b8803ee1f0df0c6404bbe92682be21fd84accf5d540","active_at":1800014426.0,"version":4,"phase":"playing","seats":[{"player":1,"colour":0,"entropy":1585867264857473243,"level":null,"presses":0,"deadline":null,"begun":false,"missed":0},{"player":2,"colour":1,"entropy":1585867264937165021,"level":null,"presses":1,"deadline":1800014546.0,"begun":true,"missed":0}],"bets":[],"visitors":[1,2],"match":{"position":{"mountain":{"board":"classic","claims":"all","to_win":3},"playing":[0,1],"seat":1,"markers":[[0,0,0,0,0,0,0,0,0,0,0,0,0],[0,0,0,0,0,0,0,0,0,0,0,0,0]],"tallies":[[0,0,0,0],[0,0,0,0]],"runners":[],"roll":[3,3,1,4],"closed":[],"turn":0,"last":null},"salt":"08e46a7da3a695c204e3ea8d6d554da8","thrown":[0,4],"computers":[],"forfeits":[],"abandoned":false},"nudge_at":null,"touched":true,"hinted":false,"result":null,"why":null}');
INSERT INTO "tables" VALUES(1585867255046995968,14,1585867265306263778,1585867265331429604,1,0,1,NULL,'playing',4,1800014428.0,NULL,1800014548.0,0.0,NULL,NULL,0,'000000000000000000000000000000000000000000000000000000000000000e','shut-the-box {"number":14,"terms":{"game_name":"shut-the-box","chosen":{"ante":5,"for-the-box":true},"night":false,"starts_at":null},"commitment":"e14f5be83831f7fefa669d5a84daaa56ec01477dafc6701a83f243bc2228bb11","active_at":1800014428.0,"version":4,"phase":"playing","seats":[{"player":1,"colour":0,"entropy":1585867265306263779,"level":null,"presses":0,"deadline":null,"begun":false,"missed":0},{"player":2,"colour":1,"entropy":1585867265364984037,"level":null,"presses":1,"deadline":1800014548.0,"begun":true,"missed":0}],"bets":[],"visitors":[1,2],"match":{"position":{"box":{"tiles":9,"closing":"any","one_die":"high-shut","scoring":"sum","back_row":false},"contest":{"rounds":1,"limit":0,"playoff":true,"together":false},"first":1,"playing":[0,1],"waiting":[1,0],"scores":[[],[]],"turns":[{"open":[1,2,3,4,5,6,7,8,9],"roll":[],"ending":""},{"open":[1,2,3,4,5,6,7,8,9],"roll":[6,2],"ending":""}],"round":0,"turn":0,"playoff_from":null,"on_show":null},"salt":"40409c9c471df7dc6de81e53e37e3ffc","thrown":[0,2],"computers":[],"forfeits":[],"abandoned":false},"nudge_at":null,"touched":true,"hinted":false,"result":null,"why":null}');
CREATE TABLE titles (
    server_id BIGINT NOT NULL,
    season BIGINT NOT NULL,
    measure TEXT NOT NULL,
    game TEXT NOT NULL,
    scale TEXT NOT NULL,
    player BIGINT NOT NULL,
    figure BIGINT NOT NULL,
    PRIMARY KEY (server_id, season, measure, game, player),
    FOREIGN KEY (server_id, season) REFERENCES seasons (server_id, number)
);
CREATE TABLE transfers (
    server_id BIGINT NOT NULL REFERENCES servers (id),
    number BIGINT NOT NULL,
    key TEXT NOT NULL,
    source_kind TEXT NOT NULL,
    source_owner BIGINT NOT NULL,
    target_kind TEXT NOT NULL,
    target_owner BIGINT NOT NULL,
    amount BIGINT NOT NULL CHECK (amount > 0),
    reason TEXT NOT NULL,
    note TEXT NOT NULL,
    at DOUBLE PRECISION NOT NULL,
    PRIMARY KEY (server_id, number),
    UNIQUE (server_id, key)
);
INSERT INTO "transfers" VALUES(1585867255046995968,1,'welcome:1','house',0,'wallet',1,500,'welcome','',1800014402.0);
INSERT INTO "transfers" VALUES(1585867255046995968,2,'table:1:1:0','wallet',1,'pot',1,10,'ante','',1800014402.0);
INSERT INTO "transfers" VALUES(1585867255046995968,3,'welcome:2','house',0,'wallet',2,500,'welcome','',1800014402.0);
INSERT INTO "transfers" VALUES(1585867255046995968,4,'table:1:2:0','wallet',2,'pot',1,10,'ante','',1800014402.0);
INSERT INTO "transfers" VALUES(1585867255046995968,5,'table:1:payout:0','pot',1,'wallet',2,20,'prize','',1800014402.0);
INSERT INTO "transfers" VALUES(1585867255046995968,6,'table:2:1:0','wallet',1,'pot',2,10,'ante','',1800014404.0);
INSERT INTO "transfers" VALUES(1585867255046995968,7,'table:2:2:0','wallet',2,'pot',2,10,'ante','',1800014404.0);
INSERT INTO "transfers" VALUES(1585867255046995968,8,'table:2:payout:0','pot',2,'wallet',1,20,'prize','',1800014404.0);
INSERT INTO "transfers" VALUES(1585867255046995968,9,'table:3:1:0','wallet',1,'pot',3,10,'ante','',1800014406.0);
INSERT INTO "transfers" VALUES(1585867255046995968,10,'table:3:2:0','wallet',2,'pot',3,10,'ante','',1800014406.0);
INSERT INTO "transfers" VALUES(1585867255046995968,11,'welcome:3','house',0,'wallet',3,500,'welcome','',1800014406.0);
INSERT INTO "transfers" VALUES(1585867255046995968,12,'table:3:3:0','wallet',3,'pool',3,15,'bet','',1800014406.0);
INSERT INTO "transfers" VALUES(1585867255046995968,13,'table:4:1:0','wallet',1,'pot',4,10,'ante','',1800014408.0);
INSERT INTO "transfers" VALUES(1585867255046995968,14,'table:4:2:0','house',0,'pot',4,10,'ante','',1800014408.0);
INSERT INTO "transfers" VALUES(1585867255046995968,15,'table:5:1:0','wallet',1,'pot',5,5,'ante','',1800014410.0);
INSERT INTO "transfers" VALUES(1585867255046995968,16,'table:5:2:0','wallet',2,'pot',5,5,'ante','',1800014410.0);
INSERT INTO "transfers" VALUES(1585867255046995968,17,'table:5:3:0','wallet',3,'pot',5,5,'ante','',1800014410.0);
INSERT INTO "transfers" VALUES(1585867255046995968,18,'table:6:1:0','wallet',1,'pot',6,5,'ante','',1800014412.0);
INSERT INTO "transfers" VALUES(1585867255046995968,19,'table:6:2:0','wallet',2,'pot',6,5,'ante','',1800014412.0);
INSERT INTO "transfers" VALUES(1585867255046995968,20,'table:7:1:0','wallet',1,'pot',7,5,'ante','',1800014414.0);
INSERT INTO "transfers" VALUES(1585867255046995968,21,'table:7:2:0','wallet',2,'pot',7,5,'ante','',1800014414.0);
INSERT INTO "transfers" VALUES(1585867255046995968,22,'table:8:1:0','wallet',1,'pot',8,5,'ante','',1800014416.0);
INSERT INTO "transfers" VALUES(1585867255046995968,23,'table:8:2:0','wallet',2,'pot',8,5,'ante','',1800014416.0);
INSERT INTO "transfers" VALUES(1585867255046995968,24,'table:9:1:0','wallet',1,'pot',9,5,'ante','',1800014418.0);
INSERT INTO "transfers" VALUES(1585867255046995968,25,'table:9:2:0','wallet',2,'pot',9,5,'ante','',1800014418.0);
INSERT INTO "transfers" VALUES(1585867255046995968,26,'table:10:1:0','wallet',1,'pot',10,5,'ante','',1800014420.0);
INSERT INTO "transfers" VALUES(1585867255046995968,27,'table:10:2:0','wallet',2,'pot',10,5,'ante','',1800014420.0);
INSERT INTO "transfers" VALUES(1585867255046995968,28,'table:11:1:0','wallet',1,'pot',11,5,'ante','',1800014422.0);
INSERT INTO "transfers" VALUES(1585867255046995968,29,'table:11:2:0','wallet',2,'pot',11,5,'ante','',1800014422.0);
INSERT INTO "transfers" VALUES(1585867255046995968,30,'table:12:1:0','wallet',1,'pot',12,5,'ante','',1800014424.0);
INSERT INTO "transfers" VALUES(1585867255046995968,31,'table:12:2:0','wallet',2,'pot',12,5,'ante','',1800014424.0);
INSERT INTO "transfers" VALUES(1585867255046995968,32,'table:13:1:0','wallet',1,'pot',13,5,'ante','',1800014426.0);
INSERT INTO "transfers" VALUES(1585867255046995968,33,'table:13:2:0','wallet',2,'pot',13,5,'ante','',1800014426.0);
INSERT INTO "transfers" VALUES(1585867255046995968,34,'table:14:1:0','wallet',1,'pot',14,5,'ante','',1800014428.0);
INSERT INTO "transfers" VALUES(1585867255046995968,35,'table:14:2:0','wallet',2,'pot',14,5,'ante','',1800014428.0);
CREATE TABLE welcomes (
    server_id BIGINT NOT NULL PRIMARY KEY REFERENCES servers (id)
);
CREATE INDEX servers_removed ON servers (removed_at) WHERE removed_at IS NOT NULL;
CREATE INDEX accounts_ranked ON accounts (server_id, kind, balance DESC, owner);
CREATE INDEX transfers_from ON transfers (server_id, source_kind, source_owner, number);
CREATE INDEX transfers_to ON transfers (server_id, target_kind, target_owner, number);
CREATE UNIQUE INDEX one_table_a_channel ON tables (server_id, channel_id) WHERE closed_at IS NULL;
CREATE UNIQUE INDEX one_table_for_the_box ON tables (server_id)
    WHERE closed_at IS NULL AND for_the_box = 1;
CREATE INDEX tables_closed ON tables (server_id, channel_id, closed_at) WHERE closed_at IS NOT NULL;
CREATE INDEX tables_due ON tables (due_at) WHERE due_at IS NOT NULL;
CREATE INDEX tables_to_redraw ON tables (redraw_at) WHERE redraw_at IS NOT NULL;
CREATE INDEX stakes_of_player ON stakes (server_id, player);
CREATE INDEX house_stakes_against ON house_stakes (server_id, player, at);
CREATE UNIQUE INDEX results_at_table ON results (server_id, table_number, player);
CREATE INDEX results_of_player ON results (server_id, player, serial, place, hinted);
CREATE INDEX results_rated ON results (server_id, player, game, serial, rating)
    WHERE rating IS NOT NULL;
CREATE INDEX standings_ranked ON standings (server_id, board, span, period, merit DESC, player);
CREATE INDEX nights_due ON nights (due_at) WHERE due_at IS NOT NULL;
COMMIT;
