"""One plain use of each of the four effects, for tests that hold for all of them."""

from kanly.domain.components.forces import Forces
from tests.rules.ambassadors.scenes import BG, FAR_SAND, SAND, TUEKS, entered, grant, relocate, revive

EFFECTS = ("guild", "fremen", "tleilaxu", "richese")
BYSTANDERS = ("choam", "emperor", "harkonnen", "ixians")


def with_token(scene, token, fifth=False):
    """The token is the only one of the four in its cohort, so the others can be copied."""
    scene.cohort(token, *(() if fifth else BYSTANDERS), used=BYSTANDERS if fifth else ())
    return scene.ambassador(token, "carthag")


def provided(scene, beneficiary):
    """The beneficiary has something for each effect to work on."""
    return scene.forces(beneficiary, TUEKS, 3).tanks(beneficiary, 4).spice(beneficiary, 9).on_top("deck", "lasgun")


def set_off(table, effect, beneficiary="ecaz"):
    table.until("ecaz", "ambassador").do(
        "ecaz", "ambassador", "trigger" if beneficiary == "ecaz" else "trigger_for_ally"
    )
    if table.events("ambassador_triggered")[-1].token == BG:
        table.do(beneficiary, "copy_ambassador", effect=effect)
    return table


def choose(table, effect, beneficiary="ecaz"):
    if effect == "guild":
        grant(table, beneficiary, SAND, 3)
    elif effect == "fremen":
        relocate(table, beneficiary, TUEKS, FAR_SAND, 2)
    elif effect == "tleilaxu":
        revive(table, beneficiary, 3)
    return table


def played_through(scene, effect, beneficiary="ecaz"):
    return choose(set_off(entered(scene), effect, beneficiary), effect, beneficiary)


def effects_had(table, beneficiary="ecaz"):
    """Which of the four have left their mark on a beneficiary that was `provided`."""
    marks = {
        "guild": table.at(beneficiary, SAND) == Forces(3),
        "fremen": (table.at(beneficiary, FAR_SAND), table.at(beneficiary, TUEKS)) == (Forces(2), Forces(1)),
        "tleilaxu": table.at(beneficiary, "tanks") == Forces(1),
        "richese": "lasgun" in table.hand(beneficiary),
    }
    return [effect for effect, there in marks.items() if there]
