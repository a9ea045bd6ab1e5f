"""The clocks of a table, as a new table or a proposal asks for them."""

from __future__ import annotations

from typing import Annotated, Literal, Self

from pydantic import BaseModel, ConfigDict, Field, model_validator

from kanly.domain.record import Clocks, QuietHours

LONGEST_CLOCK = 30 * 24 * 3600
# Seconds for a decision, and in the bank.
PACES = {"live": (120, 600), "post": (24 * 3600, 48 * 3600), None: (None, 0)}

Seconds = Annotated[int, Field(ge=1, le=LONGEST_CLOCK)]
TimeOfDay = Annotated[str, Field(pattern=r"^([01][0-9]|2[0-3]):[0-5][0-9]$", description="In UTC.")]


class Quiet(BaseModel):
    model_config = ConfigDict(extra="forbid", strict=True)

    start: TimeOfDay = Field(alias="from")
    end: TimeOfDay = Field(alias="to")

    @model_validator(mode="after")
    def _has_a_length(self) -> Self:
        if self.start == self.end:
            raise ValueError("must end at another time than they start")
        return self

    def hours(self) -> QuietHours:
        return QuietHours(*(int(time[:2]) * 60 + int(time[3:]) for time in (self.start, self.end)))


class Pace(BaseModel):
    model_config = ConfigDict(extra="forbid", strict=True)

    pace: Literal["live", "post"] | None = Field(default=None, description="Sets the clocks that you leave out.")
    decision_seconds: Seconds | None = None
    window_seconds: Seconds | None = Field(default=None, description="Without it, windows run on the decision clock.")
    bank_seconds: int | None = Field(default=None, ge=0, le=LONGEST_CLOCK, description="Each seat's spare time.")
    quiet_hours: Quiet | None = Field(default=None, description="When no clock runs, each day.")

    def clocks(self) -> Clocks:
        seconds, bank = PACES[self.pace]
        seconds = self.decision_seconds if "decision_seconds" in self.model_fields_set else seconds
        bank = self.bank_seconds or 0 if "bank_seconds" in self.model_fields_set else bank
        quiet = self.quiet_hours.hours() if self.quiet_hours else None
        return Clocks(self.pace, seconds, self.window_seconds, bank if seconds else 0, quiet)
