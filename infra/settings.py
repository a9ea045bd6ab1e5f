"""The server's settings. Each is read from the environment variable of its name, with KANLY_ in front."""

from __future__ import annotations

from pydantic import Field, PositiveInt, SecretStr
from pydantic_settings import SettingsConfigDict

from kanly.infra.notices.addresses import NoticeSettings


class Settings(NoticeSettings):
    model_config = SettingsConfigDict(env_prefix="KANLY_", env_ignore_empty=True, hide_input_in_errors=True)

    # Without it nobody is the judge.
    judge_token: SecretStr | None = Field(default=None, min_length=16)

    # For each client address. A client that has been idle may use five seconds' worth at once.
    requests_per_second: PositiveInt = 200
    tables_per_hour: PositiveInt = 120

    # Unfinished tables that were played in the last 30 days, in the whole database.
    max_tables: PositiveInt = 10_000
    # For each process; and for each token or, without one, each address.
    max_streams: PositiveInt = 5000
    streams_per_caller: PositiveInt = 8
    # Talk, any-time plays and lobby commands, for each seat in a game. A blocking prompt can always be answered.
    commands_per_seat: PositiveInt = 5000
    # Games kept in memory by each process.
    live_games: PositiveInt = 500
