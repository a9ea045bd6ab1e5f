"""The fourteen Leader Skill cards."""

from msgspec import Struct

from kanly.domain.components import printed


class Skill(Struct, frozen=True):
    """A skill that `needs` a kind of card in the plan adds to its leader's strength (SKILL-27)."""

    id: str
    name: str
    needs: str | None = None


SKILLS = {skill.id: skill for skill in printed("skills", list[Skill])}

BUREAUCRAT, DIPLOMAT, MENTAT, PLANETOLOGIST = "bureaucrat", "diplomat", "mentat", "planetologist"
RIHANI, SANDMASTER, SMUGGLER = "rihani_decipherer", "sandmaster", "smuggler"
SPICE_BANKER, SUK_GRADUATE = "spice_banker", "suk_graduate"
