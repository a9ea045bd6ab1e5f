import json
import tomllib
from collections import Counter
from pathlib import Path

import pytest

from kanly.domain.modules import stronghold_cards
from kanly.infra import manual
from kanly.infra.manual.page import render
from kanly.projections.modules import rule_texts

ROOT = Path(__file__).parent.parent


def printed(name):
    return json.loads((ROOT / f"domain/components/data/{name}.json").read_text(encoding="utf-8"))


def test_a_rule_is_found_in_any_case():
    found = manual.rule(" guild-amb-4 ")
    assert (found.id, found.topic, found.ruling) == ("GUILD-AMB-4", "Guild Ambassador", None)
    assert "Fremen" in found.text


def test_our_own_choice_is_kept_apart_from_the_rule():
    assert "storm order" in manual.rule("GEN-7").ruling
    assert manual.rule("GEN-6").ruling is None


def test_a_mistyped_id_gets_suggestions():
    with pytest.raises(LookupError, match=r"no rule 'gild-amb-4'\. Did you mean GUILD-AMB-4") as refusal:
        manual.rule("gild-amb-4")
    assert refusal.type is manual.UnknownRule


@pytest.mark.parametrize("nonsense", ["", "?????"])
def test_nonsense_is_shown_what_an_id_looks_like(nonsense):
    with pytest.raises(manual.UnknownRule, match="Ids look like BID-4"):
        manual.rule(nonsense)


def test_no_id_is_stated_in_two_files():
    stated = Counter(
        rule_id
        for file in (ROOT / "infra/manual/rules").glob("*.toml")
        for rule_id in tomllib.loads(file.read_text(encoding="utf-8"))
    )
    assert stated + Counter(list(rule_texts())) == Counter(list(manual.rules()))


def test_each_series_counts_up_from_one_without_a_gap():
    seen = Counter()
    for rule_id in manual.rules():
        prefix = rule_id.rpartition("-")[0]
        seen[prefix] += 1
        assert rule_id == f"{prefix}-{seen[prefix]}"


def test_statements_are_whole_sentences_that_fit_a_table_row():
    for rule in manual.rules().values():
        for line in [rule.text] if rule.ruling is None else [rule.text, rule.ruling]:
            assert line.endswith("."), rule.id
            assert not {"\n", "|"} & set(line), rule.id


def test_cards_factions_and_tokens_cite_rules_that_exist():
    entries = [
        *manual.cards().values(),
        *(power for sheet in manual.factions().values() for power in sheet.powers),
        *(token for kind in manual.tokens().values() for token in kind.values()),
    ]
    for entry in entries:
        assert entry.text and entry.rules, entry.name
        assert set(entry.rules) <= set(manual.rules()), entry.name


def test_every_card_is_explained_under_its_printed_name():
    explained = {card.id: card.name for card in manual.cards().values()}
    assert explained == {card["id"]: card["name"] for card in printed("cards")["treachery"]}


def test_every_faction_has_a_sheet_with_alliance_and_advanced_powers():
    sheets = manual.factions().values()
    assert {s.id: s.name for s in sheets} == {f["id"]: f["name"] for f in printed("factions")["factions"]}
    for sheet in sheets:
        assert any(power.ally for power in sheet.powers), sheet.id
        assert {power.advanced for power in sheet.powers} == {True, False}, sheet.id


def test_every_token_is_explained():
    """AMB-1, TERROR-1, TECH-1."""
    assert {kind: set(tokens) for kind, tokens in manual.tokens().items()} == {
        "ambassador": set(manual.factions()) - {"moritani"},
        "terror": {"assassination", "atomics", "extortion", "robbery", "sabotage", "sneak_attack"},
        "tech": {"spice_production", "axlotl_tanks", "heighliners"},
        "homeworld": {
            f"{w['id']}/{face}" for w in printed("homeworlds")["worlds"] for face in ("high", "low", "occupied")
        },
        "discovery": {token["id"] for token in printed("discoveries")["tokens"]},
        "skill": {skill["id"] for skill in printed("skills")},
        "stronghold_card": set(stronghold_cards.CARDS),
    }


def test_ambassadors_warn_of_what_cannot_be_taken_back():
    """GRANT-16."""
    ambassadors = manual.tokens()["ambassador"]
    assert "3 of the beneficiary's spice are spent automatically" in ambassadors["richese"].text
    assert "used either way" in ambassadors["richese"].text
    assert "token is removed" in ambassadors["bene_gesserit"].text


def test_the_page_lists_exactly_the_rules_with_a_ruling():
    page = render()
    for rule in manual.rules().values():
        assert (f"| `{rule.id}` |" in page) == (rule.ruling is not None), rule.id


def test_the_rules_page_is_up_to_date():
    assert (ROOT / "docs/rules.md").read_text(encoding="utf-8") == render(), "Run scripts/generate."
