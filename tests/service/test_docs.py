"""The programs and commands in docs/operations.md, run as they are written."""

import os
import re
import subprocess
import sys
from contextlib import nullcontext

from typer.testing import CliRunner

from kanly.infra.cli import app
from kanly.infra.settings import Settings
from scripts.lib.throwaway import ROOT, postgres_binaries
from tests.service import kit
from tests.service.kit import ok, open_table

OPERATIONS = (ROOT / "docs/operations.md").read_text(encoding="utf-8")


def test_a_game_goes_on_from_a_restored_backup(db, site, tmp_path, request):
    _, ecaz, guild = open_table(site, "ecaz", "guild")
    ok(ecaz.post("/talk", text="Before the backup"))
    site.follow()
    on_postgres = db.startswith("postgresql://")
    backup, restore = re.findall(
        rf"```sh\n# {'PostgreSQL' if on_postgres else 'SQLite'}\n(.*?)```", OPERATIONS, re.DOTALL
    )
    target = request.getfixturevalue("postgres").database() if on_postgres else nullcontext(str(tmp_path / "new.db"))

    with target as restored:
        env = os.environ | {"KANLY_DB": db, "BACKUP": str(tmp_path / "backup"), "RESTORED": restored}
        env["PATH"] = os.pathsep.join([os.path.dirname(sys.executable), str(postgres_binaries()), env["PATH"]])
        subprocess.run(["sh", "-ec", backup], env=env, check=True)
        then = ecaz.view, guild.feed
        ecaz.default()
        subprocess.run(["sh", "-ec", restore], env=env, check=True)

        assert (tmp_path / "backup").stat().st_mode & 0o077 == 0
        assert CliRunner().invoke(app, ["rebuild", "--check", "--db", restored]).exit_code == 0
        with kit.site(restored) as again:
            assert (ecaz.via(again).view, guild.via(again).feed) == then
            ecaz.via(again).default()
            again.follow()
            assert again.store.db.value("SELECT steps FROM directory") == site.store.load(ecaz.game).version


def test_each_setting_is_documented_with_its_default():
    for name, field in Settings.model_fields.items():
        if name.startswith("notice_"):
            assert f"`KANLY_{name.upper()}`" in (ROOT / "docs/notices.md").read_text(encoding="utf-8")
        else:
            assert f"| `KANLY_{name.upper()}` | {f'{field.default:,}' if field.default else 'none'} |" in OPERATIONS
