BEGIN TRANSACTION;
CREATE TABLE accounts (
    server_id BIGINT NOT NULL REFERENCES servers (id),
    kind TEXT NOT NULL,
    owner BIGINT NOT NULL,
    balance BIGINT NOT NULL,
    PRIMARY KEY (server_id, kind, owner),
    CHECK (balance >= 0 OR kind = 'house')
);
INSERT INTO "accounts" VALUES(1585868177101815808,'house',0,-1510);
INSERT INTO "accounts" VALUES(1585868177101815808,'wallet',1,410);
INSERT INTO "accounts" VALUES(1585868177101815808,'pot',1,0);
INSERT INTO "accounts" VALUES(1585868177101815808,'wallet',2,460);
INSERT INTO "accounts" VALUES(1585868177101815808,'pot',2,0);
INSERT INTO "accounts" VALUES(1585868177101815808,'pot',3,20);
INSERT INTO "accounts" VALUES(1585868177101815808,'wallet',3,480);
INSERT INTO "accounts" VALUES(1585868177101815808,'pool',3,15);
INSERT INTO "accounts" VALUES(1585868177101815808,'pot',4,20);
INSERT INTO "accounts" VALUES(1585868177101815808,'pot',5,15);
INSERT INTO "accounts" VALUES(1585868177101815808,'pot',6,10);
INSERT INTO "accounts" VALUES(1585868177101815808,'pot',7,10);
INSERT INTO "accounts" VALUES(1585868177101815808,'pot',8,10);
INSERT INTO "accounts" VALUES(1585868177101815808,'pot',9,10);
INSERT INTO "accounts" VALUES(1585868177101815808,'pot',10,10);
INSERT INTO "accounts" VALUES(1585868177101815808,'pot',11,10);
INSERT INTO "accounts" VALUES(1585868177101815808,'pot',12,10);
INSERT INTO "accounts" VALUES(1585868177101815808,'pot',13,10);
INSERT INTO "accounts" VALUES(1585868177101815808,'pot',14,10);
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
INSERT INTO "careers" VALUES(1585868177101815808,1,2,0,2,0,0,0,0,0,-20,0);
INSERT INTO "careers" VALUES(1585868177101815808,2,2,0,2,2,2,2,1,0,20,20);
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
INSERT INTO "house_stakes" VALUES(1585868177101815808,4,1,10,1800014408.0);
CREATE TABLE moves (
    server_id BIGINT NOT NULL,
    table_number BIGINT NOT NULL,
    version BIGINT NOT NULL,
    action TEXT NOT NULL,
    at DOUBLE PRECISION NOT NULL,
    PRIMARY KEY (server_id, table_number, version),
    FOREIGN KEY (server_id, table_number) REFERENCES tables (server_id, number)
);
INSERT INTO "moves" VALUES(1585868177101815808,1,0,'Open {"number":1,"terms":{"game_name":"shut-the-box","chosen":{"ante":10},"night":false,"starts_at":null},"commitment":"ec4916dd28fc4c10d78e287ca5d9cc51ee1ae73cbfde08c6b37324cbfaac8bc5"}',1800014402.0);
INSERT INTO "moves" VALUES(1585868177101815808,1,1,'Join {"player":1,"entropy":1585868177726767128,"ante":10}',1800014402.0);
INSERT INTO "moves" VALUES(1585868177101815808,1,2,'Join {"player":2,"entropy":1585868177902927898,"ante":10}',1800014402.0);
INSERT INTO "moves" VALUES(1585868177101815808,1,3,'Start {"player":1,"entropy":1585868177953259547}',1800014402.0);
INSERT INTO "moves" VALUES(1585868177101815808,1,4,'Play {"player":1,"seat":0,"presses":0,"press":[["roll",[2]]]}',1800014402.0);
INSERT INTO "moves" VALUES(1585868177101815808,1,5,'Play {"player":1,"seat":0,"presses":1,"press":[["shut",[3]]]}',1800014402.0);
INSERT INTO "moves" VALUES(1585868177101815808,1,6,'Play {"player":1,"seat":0,"presses":2,"press":[["roll",[2]]]}',1800014402.0);
INSERT INTO "moves" VALUES(1585868177101815808,1,7,'Play {"player":1,"seat":0,"presses":3,"press":[["shut",[4]]]}',1800014402.0);
INSERT INTO "moves" VALUES(1585868177101815808,1,8,'Play {"player":1,"seat":0,"presses":4,"press":[["roll",[2]]]}',1800014402.0);
INSERT INTO "moves" VALUES(1585868177101815808,1,9,'Play {"player":1,"seat":0,"presses":5,"press":[["shut",[8]]]}',1800014402.0);
INSERT INTO "moves" VALUES(1585868177101815808,1,10,'Play {"player":1,"seat":0,"presses":6,"press":[["roll",[2]]]}',1800014402.0);
INSERT INTO "moves" VALUES(1585868177101815808,1,11,'Play {"player":1,"seat":0,"presses":7,"press":[["shut",[9,1]]]}',1800014402.0);
INSERT INTO "moves" VALUES(1585868177101815808,1,12,'Play {"player":1,"seat":0,"presses":8,"press":[["roll",[2]]]}',1800014402.0);
INSERT INTO "moves" VALUES(1585868177101815808,1,13,'Play {"player":1,"seat":0,"presses":9,"press":[["shut",[7]]]}',1800014402.0);
INSERT INTO "moves" VALUES(1585868177101815808,1,14,'Play {"player":1,"seat":0,"presses":10,"press":[["roll",[2]]]}',1800014402.0);
INSERT INTO "moves" VALUES(1585868177101815808,1,15,'Play {"player":1,"seat":0,"presses":11,"press":[["shut",[5]]]}',1800014402.0);
INSERT INTO "moves" VALUES(1585868177101815808,1,16,'Play {"player":1,"seat":0,"presses":12,"press":[["roll",[2]]]}',1800014402.0);
INSERT INTO "moves" VALUES(1585868177101815808,1,17,'Play {"player":2,"seat":1,"presses":0,"press":[["roll",[2]]]}',1800014402.0);
INSERT INTO "moves" VALUES(1585868177101815808,1,18,'Play {"player":2,"seat":1,"presses":1,"press":[["shut",[9]]]}',1800014402.0);
INSERT INTO "moves" VALUES(1585868177101815808,1,19,'Play {"player":2,"seat":1,"presses":2,"press":[["roll",[2]]]}',1800014402.0);
INSERT INTO "moves" VALUES(1585868177101815808,1,20,'Play {"player":2,"seat":1,"presses":3,"press":[["shut",[7]]]}',1800014402.0);
INSERT INTO "moves" VALUES(1585868177101815808,1,21,'Play {"player":2,"seat":1,"presses":4,"press":[["roll",[2]]]}',1800014402.0);
INSERT INTO "moves" VALUES(1585868177101815808,1,22,'Play {"player":2,"seat":1,"presses":5,"press":[["shut",[5]]]}',1800014402.0);
INSERT INTO "moves" VALUES(1585868177101815808,1,23,'Play {"player":2,"seat":1,"presses":6,"press":[["roll",[2]]]}',1800014402.0);
INSERT INTO "moves" VALUES(1585868177101815808,1,24,'Play {"player":2,"seat":1,"presses":7,"press":[["shut",[6]]]}',1800014402.0);
INSERT INTO "moves" VALUES(1585868177101815808,1,25,'Play {"player":2,"seat":1,"presses":8,"press":[["roll",[2]]]}',1800014402.0);
INSERT INTO "moves" VALUES(1585868177101815808,1,26,'Play {"player":2,"seat":1,"presses":9,"press":[["shut",[4,3]]]}',1800014402.0);
INSERT INTO "moves" VALUES(1585868177101815808,1,27,'Play {"player":2,"seat":1,"presses":10,"press":[["roll",[2]]]}',1800014402.0);
INSERT INTO "moves" VALUES(1585868177101815808,1,28,'Play {"player":2,"seat":1,"presses":11,"press":[["shut",[8,1]]]}',1800014402.0);
INSERT INTO "moves" VALUES(1585868177101815808,1,29,'Play {"player":2,"seat":1,"presses":12,"press":[["roll",[2]]]}',1800014402.0);
INSERT INTO "moves" VALUES(1585868177101815808,1,30,'Play {"player":2,"seat":1,"presses":13,"press":[["shut",[2]]]}',1800014402.0);
INSERT INTO "moves" VALUES(1585868177101815808,2,0,'Open {"number":2,"terms":{"game_name":"high-rollers","chosen":{"ante":10},"night":false,"starts_at":null},"commitment":"9267d3dbed802941483f1afa2a6bc68de5f653128aca9bf1461c5d0a3ad36ed2"}',1800014404.0);
INSERT INTO "moves" VALUES(1585868177101815808,2,1,'Join {"player":1,"entropy":1585868180104937556,"ante":10}',1800014404.0);
INSERT INTO "moves" VALUES(1585868177101815808,2,2,'Join {"player":2,"entropy":1585868180218183766,"ante":10}',1800014404.0);
INSERT INTO "moves" VALUES(1585868177101815808,2,3,'Start {"player":1,"entropy":1585868180255932503}',1800014404.0);
INSERT INTO "moves" VALUES(1585868177101815808,2,4,'Play {"player":2,"seat":1,"presses":0,"press":[["roll",[2]]]}',1800014404.0);
INSERT INTO "moves" VALUES(1585868177101815808,2,5,'Play {"player":2,"seat":1,"presses":1,"press":[["shut",[9,1]]]}',1800014404.0);
INSERT INTO "moves" VALUES(1585868177101815808,2,6,'Play {"player":1,"seat":0,"presses":0,"press":[["roll",[2]]]}',1800014404.0);
INSERT INTO "moves" VALUES(1585868177101815808,2,7,'Play {"player":1,"seat":0,"presses":1,"press":[["shut",[5]]]}',1800014404.0);
INSERT INTO "moves" VALUES(1585868177101815808,2,8,'Play {"player":2,"seat":1,"presses":2,"press":[["roll",[2]]]}',1800014404.0);
INSERT INTO "moves" VALUES(1585868177101815808,2,9,'Play {"player":2,"seat":1,"presses":3,"press":[["shut",[7]]]}',1800014404.0);
INSERT INTO "moves" VALUES(1585868177101815808,2,10,'Play {"player":1,"seat":0,"presses":2,"press":[["roll",[2]]]}',1800014404.0);
INSERT INTO "moves" VALUES(1585868177101815808,2,11,'Play {"player":1,"seat":0,"presses":3,"press":[["shut",[3,2]]]}',1800014404.0);
INSERT INTO "moves" VALUES(1585868177101815808,2,12,'Play {"player":2,"seat":1,"presses":4,"press":[["roll",[2]]]}',1800014404.0);
INSERT INTO "moves" VALUES(1585868177101815808,2,13,'Play {"player":2,"seat":1,"presses":5,"press":[["shut",[6]]]}',1800014404.0);
INSERT INTO "moves" VALUES(1585868177101815808,2,14,'Play {"player":1,"seat":0,"presses":4,"press":[["roll",[2]]]}',1800014404.0);
INSERT INTO "moves" VALUES(1585868177101815808,2,15,'Play {"player":1,"seat":0,"presses":5,"press":[["roll",[2]]]}',1800014404.0);
INSERT INTO "moves" VALUES(1585868177101815808,2,16,'Play {"player":1,"seat":0,"presses":6,"press":[["shut",[2]]]}',1800014404.0);
INSERT INTO "moves" VALUES(1585868177101815808,2,17,'Play {"player":2,"seat":1,"presses":6,"press":[["roll",[2]]]}',1800014404.0);
INSERT INTO "moves" VALUES(1585868177101815808,2,18,'Play {"player":2,"seat":1,"presses":7,"press":[["shut",[9,1]]]}',1800014404.0);
INSERT INTO "moves" VALUES(1585868177101815808,2,19,'Play {"player":1,"seat":0,"presses":7,"press":[["roll",[2]]]}',1800014404.0);
INSERT INTO "moves" VALUES(1585868177101815808,2,20,'Play {"player":1,"seat":0,"presses":8,"press":[["shut",[6,3]]]}',1800014404.0);
INSERT INTO "moves" VALUES(1585868177101815808,2,21,'Play {"player":2,"seat":1,"presses":8,"press":[["roll",[2]]]}',1800014404.0);
INSERT INTO "moves" VALUES(1585868177101815808,2,22,'Play {"player":2,"seat":1,"presses":9,"press":[["shut",[5,4]]]}',1800014404.0);
INSERT INTO "moves" VALUES(1585868177101815808,2,23,'Play {"player":1,"seat":0,"presses":9,"press":[["roll",[2]]]}',1800014404.0);
INSERT INTO "moves" VALUES(1585868177101815808,2,24,'Play {"player":1,"seat":0,"presses":10,"press":[["roll",[2]]]}',1800014404.0);
INSERT INTO "moves" VALUES(1585868177101815808,2,25,'Play {"player":1,"seat":0,"presses":11,"press":[["shut",[7]]]}',1800014404.0);
INSERT INTO "moves" VALUES(1585868177101815808,2,26,'Play {"player":2,"seat":1,"presses":10,"press":[["roll",[2]]]}',1800014404.0);
INSERT INTO "moves" VALUES(1585868177101815808,2,27,'Play {"player":2,"seat":1,"presses":11,"press":[["roll",[2]]]}',1800014404.0);
INSERT INTO "moves" VALUES(1585868177101815808,2,28,'Play {"player":2,"seat":1,"presses":12,"press":[["shut",[5]]]}',1800014404.0);
INSERT INTO "moves" VALUES(1585868177101815808,2,29,'Play {"player":1,"seat":0,"presses":12,"press":[["roll",[2]]]}',1800014404.0);
INSERT INTO "moves" VALUES(1585868177101815808,2,30,'Play {"player":1,"seat":0,"presses":13,"press":[["shut",[4]]]}',1800014404.0);
INSERT INTO "moves" VALUES(1585868177101815808,2,31,'Play {"player":2,"seat":1,"presses":13,"press":[["roll",[2]]]}',1800014404.0);
INSERT INTO "moves" VALUES(1585868177101815808,2,32,'Play {"player":2,"seat":1,"presses":14,"press":[["shut",[6]]]}',1800014404.0);
INSERT INTO "moves" VALUES(1585868177101815808,2,33,'Play {"player":1,"seat":0,"presses":14,"press":[["roll",[2]]]}',1800014404.0);
INSERT INTO "moves" VALUES(1585868177101815808,2,34,'Play {"player":1,"seat":0,"presses":15,"press":[["shut",[3,2,1]]]}',1800014404.0);
INSERT INTO "moves" VALUES(1585868177101815808,2,35,'Play {"player":2,"seat":1,"presses":15,"press":[["roll",[2]]]}',1800014404.0);
INSERT INTO "moves" VALUES(1585868177101815808,2,36,'Play {"player":2,"seat":1,"presses":16,"press":[["roll",[2]]]}',1800014404.0);
INSERT INTO "moves" VALUES(1585868177101815808,2,37,'Play {"player":2,"seat":1,"presses":17,"press":[["shut",[8]]]}',1800014404.0);
INSERT INTO "moves" VALUES(1585868177101815808,2,38,'Play {"player":1,"seat":0,"presses":16,"press":[["roll",[2]]]}',1800014404.0);
INSERT INTO "moves" VALUES(1585868177101815808,3,0,'Open {"number":3,"terms":{"game_name":"shut-the-box","chosen":{"ante":10},"night":false,"starts_at":null},"commitment":"d9147961436944f43cd99d28b2bbddbf452ef872b30c8279e255e7daafc7f946"}',1800014406.0);
INSERT INTO "moves" VALUES(1585868177101815808,3,1,'Join {"player":1,"entropy":1585868181640052896,"ante":10}',1800014406.0);
INSERT INTO "moves" VALUES(1585868177101815808,3,2,'Join {"player":2,"entropy":1585868181673607330,"ante":10}',1800014406.0);
INSERT INTO "moves" VALUES(1585868177101815808,3,3,'PlaceBet {"player":3,"on":2,"amount":15}',1800014406.0);
INSERT INTO "moves" VALUES(1585868177101815808,4,0,'Open {"number":4,"terms":{"game_name":"shut-the-box","chosen":{"ante":10,"rounds":3},"night":false,"starts_at":null},"commitment":"e38990d0c7fc009880a9c07c23842e886c6bbdc964ce6bdd5817ad357335ee6f"}',1800014408.0);
INSERT INTO "moves" VALUES(1585868177101815808,4,1,'Join {"player":1,"entropy":1585868181732327590,"ante":10}',1800014408.0);
INSERT INTO "moves" VALUES(1585868177101815808,4,2,'SeatComputer {"player":1,"computer":-1,"level":"expert"}',1800014408.0);
INSERT INTO "moves" VALUES(1585868177101815808,4,3,'Start {"player":1,"entropy":1585868181782659241}',1800014408.0);
INSERT INTO "moves" VALUES(1585868177101815808,4,4,'Play {"player":1,"seat":0,"presses":0,"press":[["roll",[2]]]}',1800014408.0);
INSERT INTO "moves" VALUES(1585868177101815808,4,5,'Play {"player":1,"seat":0,"presses":1,"press":[["shut",[8]]]}',1800014408.0);
INSERT INTO "moves" VALUES(1585868177101815808,4,6,'Play {"player":1,"seat":0,"presses":2,"press":[["roll",[2]]]}',1800014408.0);
INSERT INTO "moves" VALUES(1585868177101815808,4,7,'Play {"player":1,"seat":0,"presses":3,"press":[["shut",[3]]]}',1800014408.0);
INSERT INTO "moves" VALUES(1585868177101815808,4,8,'Play {"player":1,"seat":0,"presses":4,"press":[["roll",[2]]]}',1800014408.0);
INSERT INTO "moves" VALUES(1585868177101815808,4,9,'Play {"player":1,"seat":0,"presses":5,"press":[["shut",[7,1]]]}',1800014408.0);
INSERT INTO "moves" VALUES(1585868177101815808,4,10,'Play {"player":1,"seat":0,"presses":6,"press":[["roll",[2]]]}',1800014408.0);
INSERT INTO "moves" VALUES(1585868177101815808,4,11,'Play {"player":1,"seat":0,"presses":7,"press":[["shut",[5]]]}',1800014408.0);
INSERT INTO "moves" VALUES(1585868177101815808,4,12,'Play {"player":1,"seat":0,"presses":8,"press":[["roll",[2]]]}',1800014408.0);
INSERT INTO "moves" VALUES(1585868177101815808,4,13,'Play {"player":1,"seat":0,"presses":9,"press":[["shut",[6,4,2]]]}',1800014408.0);
INSERT INTO "moves" VALUES(1585868177101815808,4,14,'Play {"player":1,"seat":0,"presses":10,"press":[["roll",[2]]]}',1800014408.0);
INSERT INTO "moves" VALUES(1585868177101815808,5,0,'Open {"number":5,"terms":{"game_name":"shut-the-box","chosen":{"ante":5},"night":true,"starts_at":null},"commitment":"96de8fc8c256fa1e1556d41af431cace7dca68707c78dd88c3acab8b17164c47"}',1800014410.0);
INSERT INTO "moves" VALUES(1585868177101815808,5,1,'Join {"player":1,"entropy":1585868182176923842,"ante":5}',1800014410.0);
INSERT INTO "moves" VALUES(1585868177101815808,5,2,'Join {"player":2,"entropy":1585868182218866884,"ante":5}',1800014410.0);
INSERT INTO "moves" VALUES(1585868177101815808,5,3,'Join {"player":3,"entropy":1585868182239838405,"ante":5}',1800014410.0);
INSERT INTO "moves" VALUES(1585868177101815808,5,4,'Start {"player":1,"entropy":1585868182265004230}',1800014410.0);
INSERT INTO "moves" VALUES(1585868177101815808,5,5,'Play {"player":1,"seat":0,"presses":0,"press":[["roll",[2]]]}',1800014410.0);
INSERT INTO "moves" VALUES(1585868177101815808,6,0,'Open {"number":6,"terms":{"game_name":"shut-the-box","chosen":{"ante":5},"night":false,"starts_at":null},"commitment":"d1ec675902ef1633427ca360b290b0b3045a0d9058ddb5e648b4c3c3224c5c68"}',1800014412.0);
INSERT INTO "moves" VALUES(1585868177101815808,6,1,'Join {"player":1,"entropy":1585868182323724493,"ante":5}',1800014412.0);
INSERT INTO "moves" VALUES(1585868177101815808,6,2,'Join {"player":2,"entropy":1585868182361473231,"ante":5}',1800014412.0);
INSERT INTO "moves" VALUES(1585868177101815808,6,3,'Start {"player":1,"entropy":1585868182382444752}',1800014412.0);
INSERT INTO "moves" VALUES(1585868177101815808,6,4,'Play {"player":2,"seat":1,"presses":0,"press":[["roll",[2]]]}',1800014412.0);
INSERT INTO "moves" VALUES(1585868177101815808,7,0,'Open {"number":7,"terms":{"game_name":"cant-stop","chosen":{"ante":5},"night":false,"starts_at":null},"commitment":"48428bdb7ddd829410d6bbb924fdeb3a3d7e88c2577bffae073b990c6f061d08"}',1800014414.0);
INSERT INTO "moves" VALUES(1585868177101815808,7,1,'Join {"player":1,"entropy":1585868182432776405,"ante":5}',1800014414.0);
INSERT INTO "moves" VALUES(1585868177101815808,7,2,'Join {"player":2,"entropy":1585868182504079575,"ante":5}',1800014414.0);
INSERT INTO "moves" VALUES(1585868177101815808,7,3,'Start {"player":1,"entropy":1585868182525051096}',1800014414.0);
INSERT INTO "moves" VALUES(1585868177101815808,7,4,'Play {"player":2,"seat":1,"presses":0,"press":[["roll",[4]]]}',1800014414.0);
INSERT INTO "moves" VALUES(1585868177101815808,8,0,'Open {"number":8,"terms":{"game_name":"high-rollers","chosen":{"ante":5},"night":false,"starts_at":null},"commitment":"38df1c1f64a24a77b23393bca50dff872e31edc4f3b5aa3b90ad0b82f4f089b6"}',1800014416.0);
INSERT INTO "moves" VALUES(1585868177101815808,8,1,'Join {"player":1,"entropy":1585868182738960605,"ante":5}',1800014416.0);
INSERT INTO "moves" VALUES(1585868177101815808,8,2,'Join {"player":2,"entropy":1585868182768320735,"ante":5}',1800014416.0);
INSERT INTO "moves" VALUES(1585868177101815808,8,3,'Start {"player":1,"entropy":1585868182806069472}',1800014416.0);
INSERT INTO "moves" VALUES(1585868177101815808,8,4,'Play {"player":2,"seat":1,"presses":0,"press":[["roll",[2]]]}',1800014416.0);
INSERT INTO "moves" VALUES(1585868177101815808,9,0,'Open {"number":9,"terms":{"game_name":"shut-the-box","chosen":{"ante":5,"variant":"full-house"},"night":false,"starts_at":null},"commitment":"887bf140ce0b6a497ed8db5c7498a45454f0b2bd644b0313f7a82acc084d0027"}',1800014418.0);
INSERT INTO "moves" VALUES(1585868177101815808,9,1,'Join {"player":1,"entropy":1585868182873178341,"ante":5}',1800014418.0);
INSERT INTO "moves" VALUES(1585868177101815808,9,2,'Join {"player":2,"entropy":1585868182915121383,"ante":5}',1800014418.0);
INSERT INTO "moves" VALUES(1585868177101815808,9,3,'Start {"player":1,"entropy":1585868182940287208}',1800014418.0);
INSERT INTO "moves" VALUES(1585868177101815808,9,4,'Play {"player":1,"seat":0,"presses":0,"press":[["roll",[2]]]}',1800014418.0);
INSERT INTO "moves" VALUES(1585868177101815808,10,0,'Open {"number":10,"terms":{"game_name":"shut-the-box","chosen":{"ante":5,"variant":"fecha-a-caixa"},"night":false,"starts_at":null},"commitment":"81b04ae4944e1704a65bc3a57b6fc3b06a6b923e3c558d611f6a854b5539ec13"}',1800014420.0);
INSERT INTO "moves" VALUES(1585868177101815808,10,1,'Join {"player":1,"entropy":1585868183019978989,"ante":5}',1800014420.0);
INSERT INTO "moves" VALUES(1585868177101815808,10,2,'Join {"player":2,"entropy":1585868183053533423,"ante":5}',1800014420.0);
INSERT INTO "moves" VALUES(1585868177101815808,10,3,'Start {"player":1,"entropy":1585868183078699248}',1800014420.0);
INSERT INTO "moves" VALUES(1585868177101815808,10,4,'Play {"player":1,"seat":0,"presses":0,"press":[["roll",[2]]]}',1800014420.0);
INSERT INTO "moves" VALUES(1585868177101815808,11,0,'Open {"number":11,"terms":{"game_name":"shut-the-box","chosen":{"ante":5,"variant":"thai"},"night":false,"starts_at":null},"commitment":"c09322c415a5ac9ffb1a6cde7e927f480cc1d8afaf22b39a47797966c08e9c4b"}',1800014422.0);
INSERT INTO "moves" VALUES(1585868177101815808,11,1,'Join {"player":1,"entropy":1585868183242277112,"ante":5}',1800014422.0);
INSERT INTO "moves" VALUES(1585868177101815808,11,2,'Join {"player":2,"entropy":1585868183309385979,"ante":5}',1800014422.0);
INSERT INTO "moves" VALUES(1585868177101815808,11,3,'Start {"player":1,"entropy":1585868183330357500}',1800014422.0);
INSERT INTO "moves" VALUES(1585868177101815808,11,4,'Play {"player":1,"seat":0,"presses":0,"press":[["roll",[2]]]}',1800014422.0);
INSERT INTO "moves" VALUES(1585868177101815808,12,0,'Open {"number":12,"terms":{"game_name":"shut-the-box","chosen":{"ante":5,"variant":"double-shutter"},"night":false,"starts_at":null},"commitment":"a82872b96246dac512ddf0515f5da862a92ecebebcb92537b6e3e73199694c45"}',1800014424.0);
INSERT INTO "moves" VALUES(1585868177101815808,12,1,'Join {"player":1,"entropy":1585868183380689153,"ante":5}',1800014424.0);
INSERT INTO "moves" VALUES(1585868177101815808,12,2,'Join {"player":2,"entropy":1585868183418437891,"ante":5}',1800014424.0);
INSERT INTO "moves" VALUES(1585868177101815808,12,3,'Start {"player":1,"entropy":1585868183439409412}',1800014424.0);
INSERT INTO "moves" VALUES(1585868177101815808,12,4,'Play {"player":2,"seat":1,"presses":0,"press":[["roll",[2]]]}',1800014424.0);
INSERT INTO "moves" VALUES(1585868177101815808,13,0,'Open {"number":13,"terms":{"game_name":"cant-stop","chosen":{"ante":5,"board":"classic","pace":"quick"},"night":false,"starts_at":null},"commitment":"2a3f128306951f1ded174b8803ee1f0df0c6404bbe92682be21fd84accf5d540"}',1800014426.0);
INSERT INTO "moves" VALUES(1585868177101815808,13,1,'Join {"player":1,"entropy":1585868183552655625,"ante":5}',1800014426.0);
INSERT INTO "moves" VALUES(1585868177101815808,13,2,'Join {"player":2,"entropy":1585868183586210059,"ante":5}',1800014426.0);
INSERT INTO "moves" VALUES(1585868177101815808,13,3,'Start {"player":1,"entropy":1585868183615570188}',1800014426.0);
INSERT INTO "moves" VALUES(1585868177101815808,13,4,'Play {"player":2,"seat":1,"presses":0,"press":[["roll",[4]]]}',1800014426.0);
INSERT INTO "moves" VALUES(1585868177101815808,14,0,'Open {"number":14,"terms":{"game_name":"shut-the-box","chosen":{"ante":5,"for-the-box":true},"night":false,"starts_at":null},"commitment":"e14f5be83831f7fefa669d5a84daaa56ec01477dafc6701a83f243bc2228bb11"}',1800014428.0);
INSERT INTO "moves" VALUES(1585868177101815808,14,1,'Join {"player":1,"entropy":1585868183753982225,"ante":5}',1800014428.0);
INSERT INTO "moves" VALUES(1585868177101815808,14,2,'Join {"player":2,"entropy":1585868183787536659,"ante":5}',1800014428.0);
INSERT INTO "moves" VALUES(1585868177101815808,14,3,'Start {"player":1,"entropy":1585868183816896788}',1800014428.0);
INSERT INTO "moves" VALUES(1585868177101815808,14,4,'Play {"player":2,"seat":1,"presses":0,"press":[["roll",[2]]]}',1800014428.0);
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
INSERT INTO "players" VALUES(1585868177101815808,1,1042286378701815810,'Ann',1,0,0);
INSERT INTO "players" VALUES(1585868177101815808,2,1042286378701815811,'Bob',1,0,0);
INSERT INTO "players" VALUES(1585868177101815808,3,1042286378701815812,'Cid',1,0,0);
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
INSERT INTO "ratings" VALUES(1585868177101815808,1,'shut-the-box',1477.6896,97.5,1,'[[2,-22.3104]]');
INSERT INTO "ratings" VALUES(1585868177101815808,2,'shut-the-box',1522.3104,97.5,1,'[[1,22.3104]]');
INSERT INTO "ratings" VALUES(1585868177101815808,1,'high-rollers',1477.6896,97.5,1,'[[2,-22.3104]]');
INSERT INTO "ratings" VALUES(1585868177101815808,2,'high-rollers',1522.3104,97.5,1,'[[1,22.3104]]');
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
INSERT INTO "results" VALUES(1585868177101815808,1,1,1,'shut-the-box','9 tiles, any, high-shut, sum',1800014402.0,739996,1,2,0,10,-10,2,0,0,8,1,0,0,1478,1);
INSERT INTO "results" VALUES(1585868177101815808,1,2,1,'shut-the-box','9 tiles, any, high-shut, sum',1800014402.0,739996,1,2,0,10,10,1,0,20,0,1,1,0,1522,1);
INSERT INTO "results" VALUES(1585868177101815808,2,1,2,'high-rollers','first to 2',1800014404.0,739996,1,2,0,10,-10,2,0,0,1,3,0,0,1478,1);
INSERT INTO "results" VALUES(1585868177101815808,2,2,2,'high-rollers','first to 2',1800014404.0,739996,1,2,0,10,10,1,0,20,2,3,0,0,1522,1);
CREATE TABLE scales (
    server_id BIGINT NOT NULL REFERENCES servers (id),
    game TEXT NOT NULL,
    scale TEXT NOT NULL,
    turns BIGINT NOT NULL,
    PRIMARY KEY (server_id, game, scale)
);
INSERT INTO "scales" VALUES(1585868177101815808,'shut-the-box','9 tiles, any, high-shut, sum',2);
INSERT INTO "scales" VALUES(1585868177101815808,'high-rollers','first to 2',6);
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
INSERT INTO "servers" VALUES(1585868177101815808,'{}',NULL,0,NULL);
CREATE TABLE stakes (
    server_id BIGINT NOT NULL,
    table_number BIGINT NOT NULL,
    player BIGINT NOT NULL,
    amount BIGINT NOT NULL,
    PRIMARY KEY (server_id, table_number, player),
    FOREIGN KEY (server_id, table_number) REFERENCES tables (server_id, number)
);
INSERT INTO "stakes" VALUES(1585868177101815808,3,1,10);
INSERT INTO "stakes" VALUES(1585868177101815808,3,2,10);
INSERT INTO "stakes" VALUES(1585868177101815808,3,3,15);
INSERT INTO "stakes" VALUES(1585868177101815808,4,1,10);
INSERT INTO "stakes" VALUES(1585868177101815808,5,1,5);
INSERT INTO "stakes" VALUES(1585868177101815808,5,2,5);
INSERT INTO "stakes" VALUES(1585868177101815808,5,3,5);
INSERT INTO "stakes" VALUES(1585868177101815808,6,1,5);
INSERT INTO "stakes" VALUES(1585868177101815808,6,2,5);
INSERT INTO "stakes" VALUES(1585868177101815808,7,1,5);
INSERT INTO "stakes" VALUES(1585868177101815808,7,2,5);
INSERT INTO "stakes" VALUES(1585868177101815808,8,1,5);
INSERT INTO "stakes" VALUES(1585868177101815808,8,2,5);
INSERT INTO "stakes" VALUES(1585868177101815808,9,1,5);
INSERT INTO "stakes" VALUES(1585868177101815808,9,2,5);
INSERT INTO "stakes" VALUES(1585868177101815808,10,1,5);
INSERT INTO "stakes" VALUES(1585868177101815808,10,2,5);
INSERT INTO "stakes" VALUES(1585868177101815808,11,1,5);
INSERT INTO "stakes" VALUES(1585868177101815808,11,2,5);
INSERT INTO "stakes" VALUES(1585868177101815808,12,1,5);
INSERT INTO "stakes" VALUES(1585868177101815808,12,2,5);
INSERT INTO "stakes" VALUES(1585868177101815808,13,1,5);
INSERT INTO "stakes" VALUES(1585868177101815808,13,2,5);
INSERT INTO "stakes" VALUES(1585868177101815808,14,1,5);
INSERT INTO "stakes" VALUES(1585868177101815808,14,2,5);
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
INSERT INTO "standings" VALUES(1585868177101815808,1,'wins//','day',739996,'0',0,0,0);
INSERT INTO "standings" VALUES(1585868177101815808,1,'wins//','week',739992,'0',0,0,0);
INSERT INTO "standings" VALUES(1585868177101815808,1,'wins//','month',739982,'0',0,0,0);
INSERT INTO "standings" VALUES(1585868177101815808,1,'wins//','season',1,'0',0,0,0);
INSERT INTO "standings" VALUES(1585868177101815808,1,'wins//','ever',0,'0',0,0,0);
INSERT INTO "standings" VALUES(1585868177101815808,1,'net//','day',739996,'-20',0,0,-20);
INSERT INTO "standings" VALUES(1585868177101815808,1,'net//','week',739992,'-20',0,0,-20);
INSERT INTO "standings" VALUES(1585868177101815808,1,'net//','month',739982,'-20',0,0,-20);
INSERT INTO "standings" VALUES(1585868177101815808,1,'net//','season',1,'-20',0,0,-20);
INSERT INTO "standings" VALUES(1585868177101815808,1,'net//','ever',0,'-20',0,0,-20);
INSERT INTO "standings" VALUES(1585868177101815808,1,'wins/shut-the-box/','day',739996,'0',0,0,0);
INSERT INTO "standings" VALUES(1585868177101815808,1,'wins/shut-the-box/','week',739992,'0',0,0,0);
INSERT INTO "standings" VALUES(1585868177101815808,1,'wins/shut-the-box/','month',739982,'0',0,0,0);
INSERT INTO "standings" VALUES(1585868177101815808,1,'wins/shut-the-box/','season',1,'0',0,0,0);
INSERT INTO "standings" VALUES(1585868177101815808,1,'wins/shut-the-box/','ever',0,'0',0,0,0);
INSERT INTO "standings" VALUES(1585868177101815808,1,'net/shut-the-box/','day',739996,'-10',0,0,-10);
INSERT INTO "standings" VALUES(1585868177101815808,1,'net/shut-the-box/','week',739992,'-10',0,0,-10);
INSERT INTO "standings" VALUES(1585868177101815808,1,'net/shut-the-box/','month',739982,'-10',0,0,-10);
INSERT INTO "standings" VALUES(1585868177101815808,1,'net/shut-the-box/','season',1,'-10',0,0,-10);
INSERT INTO "standings" VALUES(1585868177101815808,1,'net/shut-the-box/','ever',0,'-10',0,0,-10);
INSERT INTO "standings" VALUES(1585868177101815808,1,'average/shut-the-box/f1bba49e','day',739996,'8',1,1,-4611686018427388704);
INSERT INTO "standings" VALUES(1585868177101815808,1,'average/shut-the-box/f1bba49e','week',739992,'8',1,1,-4611686018427388704);
INSERT INTO "standings" VALUES(1585868177101815808,1,'average/shut-the-box/f1bba49e','month',739982,'8',1,1,-4611686018427388704);
INSERT INTO "standings" VALUES(1585868177101815808,1,'average/shut-the-box/f1bba49e','season',1,'8',1,1,-4611686018427388704);
INSERT INTO "standings" VALUES(1585868177101815808,1,'average/shut-the-box/f1bba49e','ever',0,'8',1,1,-4611686018427388704);
INSERT INTO "standings" VALUES(1585868177101815808,1,'rating/shut-the-box/','day',739996,'1478',0,1,-4611686018427386426);
INSERT INTO "standings" VALUES(1585868177101815808,1,'rating/shut-the-box/','week',739992,'1478',0,1,-4611686018427386426);
INSERT INTO "standings" VALUES(1585868177101815808,1,'rating/shut-the-box/','month',739982,'1478',0,1,-4611686018427386426);
INSERT INTO "standings" VALUES(1585868177101815808,1,'rating/shut-the-box/','season',1,'1478',0,1,-4611686018427386426);
INSERT INTO "standings" VALUES(1585868177101815808,1,'rating/shut-the-box/','ever',0,'1478',0,1,-4611686018427386426);
INSERT INTO "standings" VALUES(1585868177101815808,2,'wins//','day',739996,'2',0,0,2);
INSERT INTO "standings" VALUES(1585868177101815808,2,'wins//','week',739992,'2',0,0,2);
INSERT INTO "standings" VALUES(1585868177101815808,2,'wins//','month',739982,'2',0,0,2);
INSERT INTO "standings" VALUES(1585868177101815808,2,'wins//','season',1,'2',0,0,2);
INSERT INTO "standings" VALUES(1585868177101815808,2,'wins//','ever',0,'2',0,0,2);
INSERT INTO "standings" VALUES(1585868177101815808,2,'net//','day',739996,'20',0,0,20);
INSERT INTO "standings" VALUES(1585868177101815808,2,'net//','week',739992,'20',0,0,20);
INSERT INTO "standings" VALUES(1585868177101815808,2,'net//','month',739982,'20',0,0,20);
INSERT INTO "standings" VALUES(1585868177101815808,2,'net//','season',1,'20',0,0,20);
INSERT INTO "standings" VALUES(1585868177101815808,2,'net//','ever',0,'20',0,0,20);
INSERT INTO "standings" VALUES(1585868177101815808,2,'boxes//','day',739996,'1',0,0,1);
INSERT INTO "standings" VALUES(1585868177101815808,2,'boxes//','week',739992,'1',0,0,1);
INSERT INTO "standings" VALUES(1585868177101815808,2,'boxes//','month',739982,'1',0,0,1);
INSERT INTO "standings" VALUES(1585868177101815808,2,'boxes//','season',1,'1',0,0,1);
INSERT INTO "standings" VALUES(1585868177101815808,2,'boxes//','ever',0,'1',0,0,1);
INSERT INTO "standings" VALUES(1585868177101815808,2,'wins/shut-the-box/','day',739996,'1',0,0,1);
INSERT INTO "standings" VALUES(1585868177101815808,2,'wins/shut-the-box/','week',739992,'1',0,0,1);
INSERT INTO "standings" VALUES(1585868177101815808,2,'wins/shut-the-box/','month',739982,'1',0,0,1);
INSERT INTO "standings" VALUES(1585868177101815808,2,'wins/shut-the-box/','season',1,'1',0,0,1);
INSERT INTO "standings" VALUES(1585868177101815808,2,'wins/shut-the-box/','ever',0,'1',0,0,1);
INSERT INTO "standings" VALUES(1585868177101815808,2,'net/shut-the-box/','day',739996,'10',0,0,10);
INSERT INTO "standings" VALUES(1585868177101815808,2,'net/shut-the-box/','week',739992,'10',0,0,10);
INSERT INTO "standings" VALUES(1585868177101815808,2,'net/shut-the-box/','month',739982,'10',0,0,10);
INSERT INTO "standings" VALUES(1585868177101815808,2,'net/shut-the-box/','season',1,'10',0,0,10);
INSERT INTO "standings" VALUES(1585868177101815808,2,'net/shut-the-box/','ever',0,'10',0,0,10);
INSERT INTO "standings" VALUES(1585868177101815808,2,'boxes/shut-the-box/','day',739996,'1',0,0,1);
INSERT INTO "standings" VALUES(1585868177101815808,2,'boxes/shut-the-box/','week',739992,'1',0,0,1);
INSERT INTO "standings" VALUES(1585868177101815808,2,'boxes/shut-the-box/','month',739982,'1',0,0,1);
INSERT INTO "standings" VALUES(1585868177101815808,2,'boxes/shut-the-box/','season',1,'1',0,0,1);
INSERT INTO "standings" VALUES(1585868177101815808,2,'boxes/shut-the-box/','ever',0,'1',0,0,1);
INSERT INTO "standings" VALUES(1585868177101815808,2,'average/shut-the-box/f1bba49e','day',739996,'0',1,1,-4611686018427387904);
INSERT INTO "standings" VALUES(1585868177101815808,2,'average/shut-the-box/f1bba49e','week',739992,'0',1,1,-4611686018427387904);
INSERT INTO "standings" VALUES(1585868177101815808,2,'average/shut-the-box/f1bba49e','month',739982,'0',1,1,-4611686018427387904);
INSERT INTO "standings" VALUES(1585868177101815808,2,'average/shut-the-box/f1bba49e','season',1,'0',1,1,-4611686018427387904);
INSERT INTO "standings" VALUES(1585868177101815808,2,'average/shut-the-box/f1bba49e','ever',0,'0',1,1,-4611686018427387904);
INSERT INTO "standings" VALUES(1585868177101815808,2,'rating/shut-the-box/','day',739996,'1522',0,1,-4611686018427386382);
INSERT INTO "standings" VALUES(1585868177101815808,2,'rating/shut-the-box/','week',739992,'1522',0,1,-4611686018427386382);
INSERT INTO "standings" VALUES(1585868177101815808,2,'rating/shut-the-box/','month',739982,'1522',0,1,-4611686018427386382);
INSERT INTO "standings" VALUES(1585868177101815808,2,'rating/shut-the-box/','season',1,'1522',0,1,-4611686018427386382);
INSERT INTO "standings" VALUES(1585868177101815808,2,'rating/shut-the-box/','ever',0,'1522',0,1,-4611686018427386382);
INSERT INTO "standings" VALUES(1585868177101815808,1,'wins/high-rollers/','day',739996,'0',0,0,0);
INSERT INTO "standings" VALUES(1585868177101815808,1,'wins/high-rollers/','week',739992,'0',0,0,0);
INSERT INTO "standings" VALUES(1585868177101815808,1,'wins/high-rollers/','month',739982,'0',0,0,0);
INSERT INTO "standings" VALUES(1585868177101815808,1,'wins/high-rollers/','season',1,'0',0,0,0);
INSERT INTO "standings" VALUES(1585868177101815808,1,'wins/high-rollers/','ever',0,'0',0,0,0);
INSERT INTO "standings" VALUES(1585868177101815808,1,'net/high-rollers/','day',739996,'-10',0,0,-10);
INSERT INTO "standings" VALUES(1585868177101815808,1,'net/high-rollers/','week',739992,'-10',0,0,-10);
INSERT INTO "standings" VALUES(1585868177101815808,1,'net/high-rollers/','month',739982,'-10',0,0,-10);
INSERT INTO "standings" VALUES(1585868177101815808,1,'net/high-rollers/','season',1,'-10',0,0,-10);
INSERT INTO "standings" VALUES(1585868177101815808,1,'net/high-rollers/','ever',0,'-10',0,0,-10);
INSERT INTO "standings" VALUES(1585868177101815808,1,'average/high-rollers/57b1d9c2','day',739996,'1',3,1,-4611686018427387871);
INSERT INTO "standings" VALUES(1585868177101815808,1,'average/high-rollers/57b1d9c2','week',739992,'1',3,1,-4611686018427387871);
INSERT INTO "standings" VALUES(1585868177101815808,1,'average/high-rollers/57b1d9c2','month',739982,'1',3,1,-4611686018427387871);
INSERT INTO "standings" VALUES(1585868177101815808,1,'average/high-rollers/57b1d9c2','season',1,'1',3,1,-4611686018427387871);
INSERT INTO "standings" VALUES(1585868177101815808,1,'average/high-rollers/57b1d9c2','ever',0,'1',3,1,-4611686018427387871);
INSERT INTO "standings" VALUES(1585868177101815808,1,'rating/high-rollers/','day',739996,'1478',0,1,-4611686018427386426);
INSERT INTO "standings" VALUES(1585868177101815808,1,'rating/high-rollers/','week',739992,'1478',0,1,-4611686018427386426);
INSERT INTO "standings" VALUES(1585868177101815808,1,'rating/high-rollers/','month',739982,'1478',0,1,-4611686018427386426);
INSERT INTO "standings" VALUES(1585868177101815808,1,'rating/high-rollers/','season',1,'1478',0,1,-4611686018427386426);
INSERT INTO "standings" VALUES(1585868177101815808,1,'rating/high-rollers/','ever',0,'1478',0,1,-4611686018427386426);
INSERT INTO "standings" VALUES(1585868177101815808,2,'wins/high-rollers/','day',739996,'1',0,0,1);
INSERT INTO "standings" VALUES(1585868177101815808,2,'wins/high-rollers/','week',739992,'1',0,0,1);
INSERT INTO "standings" VALUES(1585868177101815808,2,'wins/high-rollers/','month',739982,'1',0,0,1);
INSERT INTO "standings" VALUES(1585868177101815808,2,'wins/high-rollers/','season',1,'1',0,0,1);
INSERT INTO "standings" VALUES(1585868177101815808,2,'wins/high-rollers/','ever',0,'1',0,0,1);
INSERT INTO "standings" VALUES(1585868177101815808,2,'net/high-rollers/','day',739996,'10',0,0,10);
INSERT INTO "standings" VALUES(1585868177101815808,2,'net/high-rollers/','week',739992,'10',0,0,10);
INSERT INTO "standings" VALUES(1585868177101815808,2,'net/high-rollers/','month',739982,'10',0,0,10);
INSERT INTO "standings" VALUES(1585868177101815808,2,'net/high-rollers/','season',1,'10',0,0,10);
INSERT INTO "standings" VALUES(1585868177101815808,2,'net/high-rollers/','ever',0,'10',0,0,10);
INSERT INTO "standings" VALUES(1585868177101815808,2,'average/high-rollers/57b1d9c2','day',739996,'2',3,1,-4611686018427387837);
INSERT INTO "standings" VALUES(1585868177101815808,2,'average/high-rollers/57b1d9c2','week',739992,'2',3,1,-4611686018427387837);
INSERT INTO "standings" VALUES(1585868177101815808,2,'average/high-rollers/57b1d9c2','month',739982,'2',3,1,-4611686018427387837);
INSERT INTO "standings" VALUES(1585868177101815808,2,'average/high-rollers/57b1d9c2','season',1,'2',3,1,-4611686018427387837);
INSERT INTO "standings" VALUES(1585868177101815808,2,'average/high-rollers/57b1d9c2','ever',0,'2',3,1,-4611686018427387837);
INSERT INTO "standings" VALUES(1585868177101815808,2,'rating/high-rollers/','day',739996,'1522',0,1,-4611686018427386382);
INSERT INTO "standings" VALUES(1585868177101815808,2,'rating/high-rollers/','week',739992,'1522',0,1,-4611686018427386382);
INSERT INTO "standings" VALUES(1585868177101815808,2,'rating/high-rollers/','month',739982,'1522',0,1,-4611686018427386382);
INSERT INTO "standings" VALUES(1585868177101815808,2,'rating/high-rollers/','season',1,'1522',0,1,-4611686018427386382);
INSERT INTO "standings" VALUES(1585868177101815808,2,'rating/high-rollers/','ever',0,'1522',0,1,-4611686018427386382);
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
INSERT INTO "tables" VALUES(1585868177101815808,1,1585868177726767127,1585868177890344985,1,0,0,NULL,'settled',30,1800014402.0,1800014402.0,NULL,0.0,NULL,NULL,0,'0000000000000000000000000000000000000000000000000000000000000001','shut-the-box {"number":1,"terms":{"game_name":"shut-the-box","chosen":{"ante":10},"night":false,"starts_at":null},"commitment":"ec4916dd28fc4c10d78e287ca5d9cc51ee1ae73cbfde08c6b37324cbfaac8bc5","active_at":1800014402.0,"version":30,"phase":"settled","seats":[{"player":1,"colour":0,"entropy":1585868177726767128,"level":null,"presses":13,"deadline":null,"begun":false,"missed":0},{"player":2,"colour":1,"entropy":1585868177902927898,"level":null,"presses":14,"deadline":null,"begun":false,"missed":0}],"bets":[],"visitors":[1,2],"match":{"position":{"box":{"tiles":9,"closing":"any","one_die":"high-shut","scoring":"sum","back_row":false},"contest":{"rounds":1,"limit":0,"playoff":false,"together":false},"first":0,"playing":[1],"waiting":[],"scores":[[8],[0]],"turns":[{"open":[2,6],"roll":[5,6],"ending":"stuck"},{"open":[],"roll":[1,1],"ending":"shut"}],"round":0,"turn":2,"playoff_from":null,"on_show":1},"salt":"c67b23cbae9faf5f0b48e3bf9a3b8df6","thrown":[14,14],"computers":[],"forfeits":[],"abandoned":false},"nudge_at":null,"touched":true,"hinted":false,"result":{"places":[2,1],"prizes":[0,20],"bets_paid":[]},"why":null}');
INSERT INTO "tables" VALUES(1585868177101815808,2,1585868180104937555,1585868180197212245,1,0,0,NULL,'settled',38,1800014404.0,1800014404.0,NULL,0.0,NULL,NULL,0,'0000000000000000000000000000000000000000000000000000000000000002','high-rollers {"number":2,"terms":{"game_name":"high-rollers","chosen":{"ante":10},"night":false,"starts_at":null},"commitment":"9267d3dbed802941483f1afa2a6bc68de5f653128aca9bf1461c5d0a3ad36ed2","active_at":1800014404.0,"version":38,"phase":"settled","seats":[{"player":1,"colour":0,"entropy":1585868180104937556,"level":null,"presses":17,"deadline":null,"begun":false,"missed":0},{"player":2,"colour":1,"entropy":1585868180218183766,"level":null,"presses":18,"deadline":null,"begun":false,"missed":0}],"bets":[],"visitors":[1,2],"match":{"position":{"opener":0,"control":0,"seat":0,"open":[1,2,3,4,5,6,7,8,9],"roll":[],"insured":[],"markers":[0,0],"games":[{"winner":1,"how":"stuck","open":[4,8],"roll":[1,5]},{"winner":0,"how":"stuck","open":[8],"roll":[3,4]},{"winner":1,"how":"stuck","open":[7,9],"roll":[5,1]}],"playing":[1],"turn":18},"salt":"07adc16da252615c9e954093c0d358e0","thrown":[20,20],"computers":[],"forfeits":[],"abandoned":false},"nudge_at":null,"touched":true,"hinted":false,"result":{"places":[2,1],"prizes":[0,20],"bets_paid":[]},"why":null}');
INSERT INTO "tables" VALUES(1585868177101815808,3,1585868181640052895,1585868181665218721,1,0,0,NULL,'lobby',3,1800014406.0,NULL,1800015328.0,22.0,1800014406.0,1800014411.0,0,'0000000000000000000000000000000000000000000000000000000000000003','shut-the-box {"number":3,"terms":{"game_name":"shut-the-box","chosen":{"ante":10},"night":false,"starts_at":null},"commitment":"d9147961436944f43cd99d28b2bbddbf452ef872b30c8279e255e7daafc7f946","active_at":1800014406.0,"version":3,"phase":"lobby","seats":[{"player":1,"colour":0,"entropy":1585868181640052896,"level":null,"presses":0,"deadline":null,"begun":false,"missed":0},{"player":2,"colour":1,"entropy":1585868181673607330,"level":null,"presses":0,"deadline":null,"begun":false,"missed":0}],"bets":[{"punter":3,"on":2,"amount":15}],"visitors":[1,2],"match":null,"nudge_at":null,"touched":false,"hinted":false,"result":null,"why":null}');
INSERT INTO "tables" VALUES(1585868177101815808,4,1585868181732327589,1585868181753299111,1,0,0,NULL,'playing',14,1800014408.0,NULL,1800014429.5,20.0,1800014408.0,1800014413.0,0,'0000000000000000000000000000000000000000000000000000000000000004','shut-the-box {"number":4,"terms":{"game_name":"shut-the-box","chosen":{"ante":10,"rounds":3},"night":false,"starts_at":null},"commitment":"e38990d0c7fc009880a9c07c23842e886c6bbdc964ce6bdd5817ad357335ee6f","active_at":1800014408.0,"version":14,"phase":"playing","seats":[{"player":1,"colour":0,"entropy":1585868181732327590,"level":null,"presses":11,"deadline":null,"begun":false,"missed":0},{"player":-1,"colour":1,"entropy":0,"level":"expert","presses":0,"deadline":1800014409.5,"begun":false,"missed":0}],"bets":[],"visitors":[1,-1],"match":{"position":{"box":{"tiles":9,"closing":"any","one_die":"high-shut","scoring":"sum","back_row":false},"contest":{"rounds":3,"limit":0,"playoff":true,"together":false},"first":0,"playing":[0,1],"waiting":[1],"scores":[[9],[]],"turns":[{"open":[9],"roll":[3,3],"ending":"stuck"},{"open":[1,2,3,4,5,6,7,8,9],"roll":[],"ending":""}],"round":0,"turn":1,"playoff_from":null,"on_show":0},"salt":"08a6cffba2cf3108bc0bbf7450f73721","thrown":[12,0],"computers":[1],"forfeits":[],"abandoned":false},"nudge_at":null,"touched":true,"hinted":false,"result":null,"why":null}');
INSERT INTO "tables" VALUES(1585868177101815808,5,1585868182176923841,1585868182206283971,1,1,0,NULL,'playing',5,1800014410.0,NULL,1800014428.0,18.0,1800014412.0,1800014417.0,0,'0000000000000000000000000000000000000000000000000000000000000005','shut-the-box {"number":5,"terms":{"game_name":"shut-the-box","chosen":{"ante":5},"night":true,"starts_at":null},"commitment":"96de8fc8c256fa1e1556d41af431cace7dca68707c78dd88c3acab8b17164c47","active_at":1800014410.0,"version":5,"phase":"playing","seats":[{"player":1,"colour":0,"entropy":1585868182176923842,"level":null,"presses":1,"deadline":1800014530.0,"begun":true,"missed":0},{"player":2,"colour":1,"entropy":1585868182218866884,"level":null,"presses":0,"deadline":1800014530.0,"begun":false,"missed":0},{"player":3,"colour":2,"entropy":1585868182239838405,"level":null,"presses":0,"deadline":1800014530.0,"begun":false,"missed":0}],"bets":[],"visitors":[1,2,3],"match":{"position":{"box":{"tiles":9,"closing":"any","one_die":"high-shut","scoring":"sum","back_row":false},"contest":{"rounds":5,"limit":0,"playoff":false,"together":true},"first":1,"playing":[0,1,2],"waiting":[1,2,0],"scores":[[],[],[]],"turns":[{"open":[1,2,3,4,5,6,7,8,9],"roll":[2,6],"ending":""},{"open":[1,2,3,4,5,6,7,8,9],"roll":[],"ending":""},{"open":[1,2,3,4,5,6,7,8,9],"roll":[],"ending":""}],"round":0,"turn":1,"playoff_from":null,"on_show":null},"salt":"f7a28a0dbe119badf21cf9a6899074f3","thrown":[2,0,0],"computers":[],"forfeits":[],"abandoned":false},"nudge_at":1800014410.0,"touched":true,"hinted":false,"result":null,"why":null}');
INSERT INTO "tables" VALUES(1585868177101815808,6,1585868182323724492,1585868182353084622,1,0,0,NULL,'playing',4,1800014412.0,NULL,1800014548.0,16.0,1800014412.0,1800014417.0,0,'0000000000000000000000000000000000000000000000000000000000000006','shut-the-box {"number":6,"terms":{"game_name":"shut-the-box","chosen":{"ante":5},"night":false,"starts_at":null},"commitment":"d1ec675902ef1633427ca360b290b0b3045a0d9058ddb5e648b4c3c3224c5c68","active_at":1800014412.0,"version":4,"phase":"playing","seats":[{"player":1,"colour":0,"entropy":1585868182323724493,"level":null,"presses":0,"deadline":null,"begun":false,"missed":0},{"player":2,"colour":1,"entropy":1585868182361473231,"level":null,"presses":1,"deadline":1800014532.0,"begun":true,"missed":0}],"bets":[],"visitors":[1,2],"match":{"position":{"box":{"tiles":9,"closing":"any","one_die":"high-shut","scoring":"sum","back_row":false},"contest":{"rounds":1,"limit":0,"playoff":false,"together":false},"first":1,"playing":[0,1],"waiting":[1,0],"scores":[[],[]],"turns":[{"open":[1,2,3,4,5,6,7,8,9],"roll":[],"ending":""},{"open":[1,2,3,4,5,6,7,8,9],"roll":[1,1],"ending":""}],"round":0,"turn":0,"playoff_from":null,"on_show":null},"salt":"a89484492c21c054383ed97cb3b3c04c","thrown":[0,2],"computers":[],"forfeits":[],"abandoned":false},"nudge_at":null,"touched":true,"hinted":false,"result":null,"why":null}');
INSERT INTO "tables" VALUES(1585868177101815808,7,1585868182432776404,1585868182495690966,1,0,0,NULL,'playing',4,1800014414.0,NULL,1800014548.0,14.0,1800014414.0,1800014419.0,0,'0000000000000000000000000000000000000000000000000000000000000007','cant-stop {"number":7,"terms":{"game_name":"cant-stop","chosen":{"ante":5},"night":false,"starts_at":null},"commitment":"48428bdb7ddd829410d6bbb924fdeb3a3d7e88c2577bffae073b990c6f061d08","active_at":1800014414.0,"version":4,"phase":"playing","seats":[{"player":1,"colour":0,"entropy":1585868182432776405,"level":null,"presses":0,"deadline":null,"begun":false,"missed":0},{"player":2,"colour":1,"entropy":1585868182504079575,"level":null,"presses":1,"deadline":1800014534.0,"begun":true,"missed":0}],"bets":[],"visitors":[1,2],"match":{"position":{"mountain":{"board":"ten","claims":"own","to_win":3},"playing":[0,1],"seat":1,"markers":[[0,0,0,0,0,0,0,0,0,0,0,0,0],[0,0,0,0,0,0,0,0,0,0,0,0,0]],"tallies":[[0,0,0,0],[0,0,0,0]],"runners":[],"roll":[4,3,2,2],"closed":[],"turn":0,"last":null},"salt":"2bdca5bc505e5c9ab033e4aa18c7821a","thrown":[0,4],"computers":[],"forfeits":[],"abandoned":false},"nudge_at":null,"touched":true,"hinted":false,"result":null,"why":null}');
INSERT INTO "tables" VALUES(1585868177101815808,8,1585868182738960604,1585868182759932126,1,0,0,NULL,'playing',4,1800014416.0,NULL,1800014548.0,12.0,1800014416.0,1800014421.0,0,'0000000000000000000000000000000000000000000000000000000000000008','high-rollers {"number":8,"terms":{"game_name":"high-rollers","chosen":{"ante":5},"night":false,"starts_at":null},"commitment":"38df1c1f64a24a77b23393bca50dff872e31edc4f3b5aa3b90ad0b82f4f089b6","active_at":1800014416.0,"version":4,"phase":"playing","seats":[{"player":1,"colour":0,"entropy":1585868182738960605,"level":null,"presses":0,"deadline":null,"begun":false,"missed":0},{"player":2,"colour":1,"entropy":1585868182768320735,"level":null,"presses":1,"deadline":1800014536.0,"begun":true,"missed":0}],"bets":[],"visitors":[1,2],"match":{"position":{"opener":1,"control":1,"seat":1,"open":[1,2,3,4,5,6,7,8,9],"roll":[2,3],"insured":[],"markers":[0,0],"games":[],"playing":[0,1],"turn":0},"salt":"77e0dfef4bce026ca5966ec927441ef4","thrown":[0,2],"computers":[],"forfeits":[],"abandoned":false},"nudge_at":null,"touched":true,"hinted":false,"result":null,"why":null}');
INSERT INTO "tables" VALUES(1585868177101815808,9,1585868182873178340,1585868182902538470,1,0,0,NULL,'playing',4,1800014418.0,NULL,1800014548.0,10.0,1800014418.0,1800014423.0,0,'0000000000000000000000000000000000000000000000000000000000000009','shut-the-box {"number":9,"terms":{"game_name":"shut-the-box","chosen":{"ante":5,"variant":"full-house"},"night":false,"starts_at":null},"commitment":"887bf140ce0b6a497ed8db5c7498a45454f0b2bd644b0313f7a82acc084d0027","active_at":1800014418.0,"version":4,"phase":"playing","seats":[{"player":1,"colour":0,"entropy":1585868182873178341,"level":null,"presses":1,"deadline":1800014538.0,"begun":true,"missed":0},{"player":2,"colour":1,"entropy":1585868182915121383,"level":null,"presses":0,"deadline":null,"begun":false,"missed":0}],"bets":[],"visitors":[1,2],"match":{"position":{"box":{"tiles":12,"closing":"any","one_die":"high-shut","scoring":"sum","back_row":false},"contest":{"rounds":1,"limit":0,"playoff":false,"together":false},"first":0,"playing":[0,1],"waiting":[0,1],"scores":[[],[]],"turns":[{"open":[1,2,3,4,5,6,7,8,9,10,11,12],"roll":[2,2],"ending":""},{"open":[1,2,3,4,5,6,7,8,9,10,11,12],"roll":[],"ending":""}],"round":0,"turn":0,"playoff_from":null,"on_show":null},"salt":"575e81b7653a37b00a722a946a8e0c2b","thrown":[2,0],"computers":[],"forfeits":[],"abandoned":false},"nudge_at":null,"touched":true,"hinted":false,"result":null,"why":null}');
INSERT INTO "tables" VALUES(1585868177101815808,10,1585868183019978988,1585868183045144814,1,0,0,NULL,'playing',4,1800014420.0,NULL,1800014448.0,8.0,1800014422.0,1800014427.0,0,'000000000000000000000000000000000000000000000000000000000000000a','shut-the-box {"number":10,"terms":{"game_name":"shut-the-box","chosen":{"ante":5,"variant":"fecha-a-caixa"},"night":false,"starts_at":null},"commitment":"81b04ae4944e1704a65bc3a57b6fc3b06a6b923e3c558d611f6a854b5539ec13","active_at":1800014420.0,"version":4,"phase":"playing","seats":[{"player":1,"colour":0,"entropy":1585868183019978989,"level":null,"presses":1,"deadline":1800014540.0,"begun":true,"missed":0},{"player":2,"colour":1,"entropy":1585868183053533423,"level":null,"presses":0,"deadline":1800014540.0,"begun":false,"missed":0}],"bets":[],"visitors":[1,2],"match":{"position":{"box":{"tiles":10,"closing":"any","one_die":"high-shut","scoring":"sum","back_row":false},"contest":{"rounds":1,"limit":0,"playoff":false,"together":true},"first":0,"playing":[0,1],"waiting":[0,1],"scores":[[],[]],"turns":[{"open":[1,2,3,4,5,6,7,8,9,10],"roll":[1,3],"ending":""},{"open":[1,2,3,4,5,6,7,8,9,10],"roll":[],"ending":""}],"round":0,"turn":1,"playoff_from":null,"on_show":null},"salt":"95b0f61171fd95ec9cb6dc7d6fd4c097","thrown":[2,0],"computers":[],"forfeits":[],"abandoned":false},"nudge_at":1800014440.0,"touched":true,"hinted":false,"result":null,"why":null}');
INSERT INTO "tables" VALUES(1585868177101815808,11,1585868183242277111,1585868183300997370,1,0,0,NULL,'playing',4,1800014422.0,NULL,1800014548.0,6.0,1800014422.0,1800014427.0,0,'000000000000000000000000000000000000000000000000000000000000000b','shut-the-box {"number":11,"terms":{"game_name":"shut-the-box","chosen":{"ante":5,"variant":"thai"},"night":false,"starts_at":null},"commitment":"c09322c415a5ac9ffb1a6cde7e927f480cc1d8afaf22b39a47797966c08e9c4b","active_at":1800014422.0,"version":4,"phase":"playing","seats":[{"player":1,"colour":0,"entropy":1585868183242277112,"level":null,"presses":1,"deadline":1800014542.0,"begun":true,"missed":0},{"player":2,"colour":1,"entropy":1585868183309385979,"level":null,"presses":0,"deadline":null,"begun":false,"missed":0}],"bets":[],"visitors":[1,2],"match":{"position":{"box":{"tiles":9,"closing":"one-tile","one_die":"never","scoring":"sum","back_row":false},"contest":{"rounds":1,"limit":0,"playoff":false,"together":false},"first":0,"playing":[0,1],"waiting":[0,1],"scores":[[],[]],"turns":[{"open":[1,2,3,4,5,6,7,8,9],"roll":[6,4],"ending":""},{"open":[1,2,3,4,5,6,7,8,9],"roll":[],"ending":""}],"round":0,"turn":0,"playoff_from":null,"on_show":null},"salt":"30ccbe0d81cceae22549c5c1ad6d032f","thrown":[2,0],"computers":[],"forfeits":[],"abandoned":false},"nudge_at":null,"touched":true,"hinted":false,"result":null,"why":null}');
INSERT INTO "tables" VALUES(1585868177101815808,12,1585868183380689152,1585868183410049282,1,0,0,NULL,'playing',4,1800014424.0,NULL,1800014548.0,4.0,1800014424.0,1800014429.0,0,'000000000000000000000000000000000000000000000000000000000000000c','shut-the-box {"number":12,"terms":{"game_name":"shut-the-box","chosen":{"ante":5,"variant":"double-shutter"},"night":false,"starts_at":null},"commitment":"a82872b96246dac512ddf0515f5da862a92ecebebcb92537b6e3e73199694c45","active_at":1800014424.0,"version":4,"phase":"playing","seats":[{"player":1,"colour":0,"entropy":1585868183380689153,"level":null,"presses":0,"deadline":null,"begun":false,"missed":0},{"player":2,"colour":1,"entropy":1585868183418437891,"level":null,"presses":1,"deadline":1800014544.0,"begun":true,"missed":0}],"bets":[],"visitors":[1,2],"match":{"position":{"box":{"tiles":9,"closing":"any","one_die":"total-six","scoring":"sum","back_row":true},"contest":{"rounds":1,"limit":0,"playoff":false,"together":false},"first":1,"playing":[0,1],"waiting":[1,0],"scores":[[],[]],"turns":[{"open":[-9,-8,-7,-6,-5,-4,-3,-2,-1,1,2,3,4,5,6,7,8,9],"roll":[],"ending":""},{"open":[-9,-8,-7,-6,-5,-4,-3,-2,-1,1,2,3,4,5,6,7,8,9],"roll":[6,1],"ending":""}],"round":0,"turn":0,"playoff_from":null,"on_show":null},"salt":"23d9bc305a2b870d463d69451ed1a32a","thrown":[0,2],"computers":[],"forfeits":[],"abandoned":false},"nudge_at":null,"touched":true,"hinted":false,"result":null,"why":null}');
INSERT INTO "tables" VALUES(1585868177101815808,13,1585868183552655624,1585868183577821450,1,0,0,NULL,'playing',4,1800014426.0,NULL,1800014548.0,2.0,1800014426.0,1800014431.0,0,'000000000000000000000000000000000000000000000000000000000000000d','cant-stop {"number":13,"terms":{"game_name":"cant-stop","chosen":{"ante":5,"board":"classic","pace":"quick"},"night":false,"starts_at":null},"commitment":"2a3f128306951f1ded174b8803ee1f0df0c6404bbe92682be21fd84accf5d540","active_at":1800014426.0,"version":4,"phase":"playing","seats":[{"player":1,"colour":0,"entropy":1585868183552655625,"level":null,"presses":0,"deadline":null,"begun":false,"missed":0},{"player":2,"colour":1,"entropy":1585868183586210059,"level":null,"presses":1,"deadline":1800014546.0,"begun":true,"missed":0}],"bets":[],"visitors":[1,2],"match":{"position":{"mountain":{"board":"classic","claims":"all","to_win":3},"playing":[0,1],"seat":1,"markers":[[0,0,0,0,0,0,0,0,0,0,0,0,0],[0,0,0,0,0,0,0,0,0,0,0,0,0]],"tallies":[[0,0,0,0],[0,0,0,0]],"runners":[],"roll":[5,5,2,3],"closed":[],"turn":0,"last":null},"salt":"f393bec9a41a27932634d5eb7b084cdf","thrown":[0,4],"computers":[],"forfeits":[],"abandoned":false},"nudge_at":null,"touched":true,"hinted":false,"result":null,"why":null}');
INSERT INTO "tables" VALUES(1585868177101815808,14,1585868183753982224,1585868183779148050,1,0,1,NULL,'playing',4,1800014428.0,NULL,1800014548.0,0.0,NULL,NULL,0,'000000000000000000000000000000000000000000000000000000000000000e','shut-the-box {"number":14,"terms":{"game_name":"shut-the-box","chosen":{"ante":5,"for-the-box":true},"night":false,"starts_at":null},"commitment":"e14f5be83831f7fefa669d5a84daaa56ec01477dafc6701a83f243bc2228bb11","active_at":1800014428.0,"version":4,"phase":"playing","seats":[{"player":1,"colour":0,"entropy":1585868183753982225,"level":null,"presses":0,"deadline":null,"begun":false,"missed":0},{"player":2,"colour":1,"entropy":1585868183787536659,"level":null,"presses":1,"deadline":1800014548.0,"begun":true,"missed":0}],"bets":[],"visitors":[1,2],"match":{"position":{"box":{"tiles":9,"closing":"any","one_die":"high-shut","scoring":"sum","back_row":false},"contest":{"rounds":1,"limit":0,"playoff":true,"together":false},"first":1,"playing":[0,1],"waiting":[1,0],"scores":[[],[]],"turns":[{"open":[1,2,3,4,5,6,7,8,9],"roll":[],"ending":""},{"open":[1,2,3,4,5,6,7,8,9],"roll":[1,3],"ending":""}],"round":0,"turn":0,"playoff_from":null,"on_show":null},"salt":"435c162e16150bb640e40c23f442ace1","thrown":[0,2],"computers":[],"forfeits":[],"abandoned":false},"nudge_at":null,"touched":true,"hinted":false,"result":null,"why":null}');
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
INSERT INTO "transfers" VALUES(1585868177101815808,1,'welcome:1','house',0,'wallet',1,500,'welcome','',1800014402.0);
INSERT INTO "transfers" VALUES(1585868177101815808,2,'table:1:1:0','wallet',1,'pot',1,10,'ante','',1800014402.0);
INSERT INTO "transfers" VALUES(1585868177101815808,3,'welcome:2','house',0,'wallet',2,500,'welcome','',1800014402.0);
INSERT INTO "transfers" VALUES(1585868177101815808,4,'table:1:2:0','wallet',2,'pot',1,10,'ante','',1800014402.0);
INSERT INTO "transfers" VALUES(1585868177101815808,5,'table:1:payout:0','pot',1,'wallet',2,20,'prize','',1800014402.0);
INSERT INTO "transfers" VALUES(1585868177101815808,6,'table:2:1:0','wallet',1,'pot',2,10,'ante','',1800014404.0);
INSERT INTO "transfers" VALUES(1585868177101815808,7,'table:2:2:0','wallet',2,'pot',2,10,'ante','',1800014404.0);
INSERT INTO "transfers" VALUES(1585868177101815808,8,'table:2:payout:0','pot',2,'wallet',2,20,'prize','',1800014404.0);
INSERT INTO "transfers" VALUES(1585868177101815808,9,'table:3:1:0','wallet',1,'pot',3,10,'ante','',1800014406.0);
INSERT INTO "transfers" VALUES(1585868177101815808,10,'table:3:2:0','wallet',2,'pot',3,10,'ante','',1800014406.0);
INSERT INTO "transfers" VALUES(1585868177101815808,11,'welcome:3','house',0,'wallet',3,500,'welcome','',1800014406.0);
INSERT INTO "transfers" VALUES(1585868177101815808,12,'table:3:3:0','wallet',3,'pool',3,15,'bet','',1800014406.0);
INSERT INTO "transfers" VALUES(1585868177101815808,13,'table:4:1:0','wallet',1,'pot',4,10,'ante','',1800014408.0);
INSERT INTO "transfers" VALUES(1585868177101815808,14,'table:4:2:0','house',0,'pot',4,10,'ante','',1800014408.0);
INSERT INTO "transfers" VALUES(1585868177101815808,15,'table:5:1:0','wallet',1,'pot',5,5,'ante','',1800014410.0);
INSERT INTO "transfers" VALUES(1585868177101815808,16,'table:5:2:0','wallet',2,'pot',5,5,'ante','',1800014410.0);
INSERT INTO "transfers" VALUES(1585868177101815808,17,'table:5:3:0','wallet',3,'pot',5,5,'ante','',1800014410.0);
INSERT INTO "transfers" VALUES(1585868177101815808,18,'table:6:1:0','wallet',1,'pot',6,5,'ante','',1800014412.0);
INSERT INTO "transfers" VALUES(1585868177101815808,19,'table:6:2:0','wallet',2,'pot',6,5,'ante','',1800014412.0);
INSERT INTO "transfers" VALUES(1585868177101815808,20,'table:7:1:0','wallet',1,'pot',7,5,'ante','',1800014414.0);
INSERT INTO "transfers" VALUES(1585868177101815808,21,'table:7:2:0','wallet',2,'pot',7,5,'ante','',1800014414.0);
INSERT INTO "transfers" VALUES(1585868177101815808,22,'table:8:1:0','wallet',1,'pot',8,5,'ante','',1800014416.0);
INSERT INTO "transfers" VALUES(1585868177101815808,23,'table:8:2:0','wallet',2,'pot',8,5,'ante','',1800014416.0);
INSERT INTO "transfers" VALUES(1585868177101815808,24,'table:9:1:0','wallet',1,'pot',9,5,'ante','',1800014418.0);
INSERT INTO "transfers" VALUES(1585868177101815808,25,'table:9:2:0','wallet',2,'pot',9,5,'ante','',1800014418.0);
INSERT INTO "transfers" VALUES(1585868177101815808,26,'table:10:1:0','wallet',1,'pot',10,5,'ante','',1800014420.0);
INSERT INTO "transfers" VALUES(1585868177101815808,27,'table:10:2:0','wallet',2,'pot',10,5,'ante','',1800014420.0);
INSERT INTO "transfers" VALUES(1585868177101815808,28,'table:11:1:0','wallet',1,'pot',11,5,'ante','',1800014422.0);
INSERT INTO "transfers" VALUES(1585868177101815808,29,'table:11:2:0','wallet',2,'pot',11,5,'ante','',1800014422.0);
INSERT INTO "transfers" VALUES(1585868177101815808,30,'table:12:1:0','wallet',1,'pot',12,5,'ante','',1800014424.0);
INSERT INTO "transfers" VALUES(1585868177101815808,31,'table:12:2:0','wallet',2,'pot',12,5,'ante','',1800014424.0);
INSERT INTO "transfers" VALUES(1585868177101815808,32,'table:13:1:0','wallet',1,'pot',13,5,'ante','',1800014426.0);
INSERT INTO "transfers" VALUES(1585868177101815808,33,'table:13:2:0','wallet',2,'pot',13,5,'ante','',1800014426.0);
INSERT INTO "transfers" VALUES(1585868177101815808,34,'table:14:1:0','wallet',1,'pot',14,5,'ante','',1800014428.0);
INSERT INTO "transfers" VALUES(1585868177101815808,35,'table:14:2:0','wallet',2,'pot',14,5,'ante','',1800014428.0);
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
