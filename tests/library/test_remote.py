import httpx
import pytest

import kanly


def test_a_built_in_bot_plays_a_remote_seat_to_the_end(table):
    with kanly.connect(**table) as seat:
        assert seat.faction == "emperor"
        assert seat.play("brutal") == seat.view.winners != ()
        assert [entry.cursor for entry in seat.feed] == list(range(1, seat.view.cursor + 1))
        assert not seat.wait()


def test_a_remote_seat_imagines_a_game_that_fits_it(table):
    with kanly.connect(**table) as seat:
        while seat.wait() and seat.blocking[0].name != "shipment":
            seat.answer(seat.blocking[0], seat.blocking[0].default)
        world, prompt = seat.imagine(1), seat.blocking[0]
        assert (world.seat("emperor").view.me, world.view.factions) == (seat.view.me, seat.view.factions)
        assert world.open_view.pile_order == seat.imagine(1).open_view.pile_order
        world.seat("emperor").answer(prompt, prompt.default)


def test_a_command_whose_reply_is_lost_acts_once(table, monkeypatch):
    honest, sent = httpx.Client.request, []

    def lossy(client, method, url, **options):
        reply = honest(client, method, url, **options)
        if url.endswith("/commands"):
            sent.append(reply)
            if len(sent) == 1:
                raise httpx.ReadError("the reply was lost")
        return reply

    with kanly.connect(**table) as seat:
        assert seat.wait()
        prompt = seat.blocking[0]
        monkeypatch.setattr(httpx.Client, "request", lossy)
        seat.answer(prompt, default := prompt.default)
        assert [reply.status_code for reply in sent] == [200, 200] and sent[0].json()["link"] == sent[1].json()["link"]
        with pytest.raises(kanly.Refusal) as refused:
            seat.answer(prompt, default)
        assert refused.value.code == "stale_prompt"


def test_a_broken_stream_is_opened_again(table, monkeypatch):
    honest, opened = httpx.Response.iter_lines, []

    def brittle(reply):
        opened.append(reply)
        for line in honest(reply):
            yield line
            if line.startswith("id: "):
                raise httpx.ReadError("the stream broke")

    monkeypatch.setattr(httpx.Response, "iter_lines", brittle)
    with kanly.connect(**table) as seat:
        cursors = seat._line.cursors(0)
        assert [next(cursors) for _ in range(3)] == [1, 2, 3] and len(opened) == 3


def test_a_wrong_token_or_address_is_named_at_once(table):
    with pytest.raises(kanly.ServerError) as wrong:
        kanly.connect(**table | {"token": "nonsense"})
    assert wrong.value.code == "unknown_token"
    with pytest.raises(kanly.ServerError, match="starts with http"):
        kanly.connect(**table | {"url": "localhost"})
