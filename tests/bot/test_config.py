import traceback
from pathlib import Path

import pytest

from bot.config import EXPECTED, OwnerSettings, SettingsError, load_settings

EXAMPLE = Path(__file__).parents[2] / ".env.example"
PLAIN = "DISCORD_TOKEN=abc.DEF-1_2\nSHARD_COUNT=4\n"


@pytest.fixture(autouse=True)
def empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in OwnerSettings.model_fields:
        monkeypatch.delenv(name.upper(), raising=False)


def load(saved):
    Path(".env").write_bytes(saved if isinstance(saved, bytes) else saved.encode())
    return load_settings()


def test_the_example_names_every_setting_and_changes_none():
    defaults = load_settings()
    assert (defaults.discord_token, defaults.database_url) == (None, "sqlite:///pubdice.db")
    assert load(EXAMPLE.read_bytes()) == defaults
    for name in OwnerSettings.model_fields:
        assert f"\n{name.upper()}=\n" in EXAMPLE.read_text() and name in EXPECTED


@pytest.mark.parametrize(
    "saved",
    [
        *(PLAIN.encode(e) for e in ("utf-8-sig", "utf-16", "utf-16-le", "utf-16-be")),
        *(PLAIN.replace("\n", end) for end in ("\r\n", "\r", "  \n\n", " # why\n")),
        *(
            PLAIN.replace("abc.DEF-1_2", form.format("abc.DEF-1_2"))
            for form in ('"{}"', "'{}'", "“{}”", "Bot {}", '"Bot {}"', " {}\u00a0")
        ),
        ("# café\n" + PLAIN).encode("cp1252"),
        ("# 设置\n" + PLAIN).encode("gbk"),
        "export discord_token = abc.DEF-1_2\n\tSHARD_COUNT=4",
        "DISCORD_TOKEN=old\nEDITOR=vi\n" + PLAIN + "DISCORD_TOKEN=\n",
    ],
)
def test_env_as_people_save_it(saved):
    settings = load(saved)
    assert (settings.discord_token.get_secret_value(), settings.shard_count) == ("abc.DEF-1_2", 4)


@pytest.mark.parametrize(
    ("text", "shards"),
    [("0", [0]), ("1, 0", [0, 1]), ("0-3", [0, 1, 2, 3]), ("3,0 - 1,1", [0, 1, 3]), ("[2]", [2])],
)
def test_shard_ids(text, shards, monkeypatch):
    assert load(f"{PLAIN}SHARD_IDS={text}").shard_ids == shards
    monkeypatch.setenv("SHARD_IDS", text)
    assert load(PLAIN).shard_ids == shards


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("hunter2", "NAME=value"),
        ("DISCORD_TOKEN: hunter2", "NAME=value"),
        ('DISCORD_TOKEN="hunter2\nLOG_LEVEL="info"', "quotes"),
        ("DISCORD_TOKEN=hunter2 hunter2", "DISCORD_TOKEN must be"),
        ("DATABSE_URL=postgresql://me:hunter2@db/x", "Write DATABASE_URL"),
        ('DATABASE_URL="C:\\new\\hunter2.db"', "path"),
        ("LOG_LEVEL=hunter2", "DEBUG"),
        ("L\0O\0G\0", "UTF-8"),
        ("METRICS_PORT=65536", "65535"),
        ("METRICS_HOST=localhost:9000", "alone"),
        ("SHARD_IDS=0", "SHARD_COUNT"),
        ("SHARD_COUNT=0", "from 1"),
        ("PRIVACY_URL=example.com/privacy", "web address"),
        ("PRIVACY_URL=https://me:hunter2@example.com", "web address"),
        ("SUPPORT_URL=mailto:me@example.com", "web address"),
        ("SUPPORT_URL=https://help", "web address"),
        (f"SUPPORT_URL=https://example.com/{'a' * 500}", "512"),
        *((f"SHARD_IDS={ids}\nSHARD_COUNT=4", "0-3") for ids in ("4", "2-1", "-1", "0 1", "0,")),
    ],
)
def test_a_bad_line_is_named_and_never_shown(line, cause):
    with pytest.raises(SettingsError, match=rf"^Line 3 of \.env.*{cause}.*$") as caught:
        load(f"# settings\n\n{line}\n")
    assert "hunter2" not in "".join(traceback.format_exception(caught.value))


def test_the_environment_wins_unless_empty(monkeypatch):
    monkeypatch.setenv("SHARD_COUNT", "8")
    monkeypatch.setenv("LOG_LEVEL", '"debug"')
    for name in ("DISCORD_TOKEN", "METRICS_PORT", "SHARD_IDS", "DATABASE_URL"):
        monkeypatch.setenv(name, " ")
    settings = load(PLAIN)
    assert (settings.shard_count, settings.log_level, settings.metrics_port) == (8, "DEBUG", None)
    assert settings.discord_token and settings.database_url == "sqlite:///pubdice.db"
    monkeypatch.setenv("SHARD_COUNT", "many")
    with pytest.raises(SettingsError, match=r"^In the environment: SHARD_COUNT"):
        load_settings()


@pytest.mark.parametrize(
    "saved", ["DATABASE_URL=Иван.db".encode("cp1251"), PLAIN.encode("utf-16") + b"A=1"]
)
def test_what_could_be_misread_stops_the_start(saved):
    with pytest.raises(SettingsError, match="as UTF-8"):
        load(saved)


def test_notepads_extension_is_noticed():
    Path(".env.txt").write_text(PLAIN)
    with pytest.raises(SettingsError, match="Rename"):
        load_settings()


def test_printing_the_settings_shows_no_secret():
    settings = load("DISCORD_TOKEN=hunter2\nDATABASE_URL=postgresql://me:hunter2@db/x")
    assert "hunter2" not in f"{settings} {settings!r}"
