"""The transcripts catch any change. The other tests say what the rules require of each chain's end."""

import pytest

from kanly.domain.components.forces import Forces
from tests.playthroughs import chains
from tests.playthroughs.chains import BG, CHAINS
from tests.playthroughs.transcript import HERE, golden, play


@pytest.fixture(scope="module")
def played(tmp_path_factory):
    folder = tmp_path_factory.mktemp("playthroughs")
    return {chain: play(chain, folder) for chain in CHAINS}


@pytest.mark.parametrize("chain", CHAINS)
def test_the_chain_plays_as_its_transcript_says(chain, played):
    assert played[chain][0] == golden(chain).read_text(encoding="utf-8"), "Run scripts/generate and read the diff."


def test_every_transcript_has_its_chain():
    assert set(HERE.glob("*.txt")) == set(map(golden, CHAINS))


def test_the_worm_ride_chain_renews_the_cycle_once_after_the_sabotage(played):
    """GRANT-3, GRANT-5, GUILD-AMB-8, GUILD-AMB-9, TERROR-12."""
    text, table = played[chains.worm_ride_sets_off_everything]
    assert (table.at("emperor", "arrakeen"), table.at(BG, "arrakeen")) == (Forces(3, 1), Forces(3))
    assert (table.p.factions[BG].advisors, table.hand(BG)) == ({"arrakeen": True}, ["kulon"])
    assert (table.at("fremen", "carthag"), table.at("fremen", "sietch_tabr")) == (Forces(4), Forces(2))
    assert text.index("> moritani sabotage") < text.index("AmbassadorFinished") < text.index("AmbassadorsDrawn")
    assert (text.count("AmbassadorFinished"), text.count("AmbassadorsDrawn")) == (1, 1)


def test_the_relocation_stands_after_the_alliance_has_ended(played):
    """GRANT-1, GRANT-7, FREMEN-AMB-9, EOME-2."""
    _, table = played[chains.relocation_ends_an_alliance]
    assert (table.p.factions["ecaz"].ally, table.p.factions["emperor"].ally) == (None, "moritani")
    assert (table.at("emperor", "sietch_tabr"), table.at("atreides", "arrakeen")) == (Forces(4), Forces(1))
    assert (table.p.ambassadors[BG], table.p.ambassadors["fremen"]) == ("removed", "pool")


def test_the_stopped_beneficiary_ships_and_pays_as_usual(played):
    """GUILD-AMB-6, GRANT-4."""
    _, table = played[chains.guild_stops_the_grant]
    assert (table.at("ecaz", "arrakeen"), table.spice("ecaz"), table.spice("guild")) == (Forces(5), 0, 8)


def test_the_income_stands_when_the_conversion_is_cancelled(played):
    """RICHESE-AMB-6, GRANT-10."""
    _, table = played[chains.karama_against_a_worthless_karama]
    assert (table.spice("emperor"), table.spice("harkonnen")) == (3, 1)
    assert [table.hand(each) for each in ("harkonnen", "emperor", BG)] == [["lasgun", "shield"], [], []]
