"""People, for the tests of their games and leagues."""

from tests.service.kit import JUDGE, Who, ok


class Person:
    def __init__(self, client, name):
        made = ok(client.post("/api/players", json={"name": name}))
        self.client, self.name, self.player, self.token = client, name, made["player"], made["token"]

    def ask(self, method, path, bearer=None, /, **body):
        headers = {"Kanly-Player": self.token} | ({"Authorization": f"Bearer {bearer}"} if bearer else {})
        return self.client.request(method, path, headers=headers, json=body or None)

    def claim(self, seat):
        return self.ask("POST", f"{seat.path}/claim", seat.token)

    def seats_at(self, game):
        """As on a device that has only the sign-in link."""
        return [Who(self.client, game, each["token"]) for each in ok(self.ask("POST", f"/api/me/games/{game}"))]

    @property
    def games(self):
        return ok(self.ask("GET", "/api/me/games"))

    def hosts(self, players, start=True, **options):
        """The host, and a seat for each faction's person or guest."""
        opened = ok(self.ask("POST", "/api/games", invitations=len(players), **options))
        host = Who(self.client, opened["game"], opened["host_token"])
        seats = []
        for (faction, person), invitation in zip(players.items(), opened["invitations"], strict=True):
            if person:
                joined = person.ask("POST", f"{host.path}/join", invitation, faction=faction)
            else:
                joined = host.as_(invitation).post("/join", name="A guest", faction=faction)
            seats.append(host.as_(ok(joined)["token"]))
        if start:
            ok(host.post("/start"))
        return host, *seats


def won_by(table, *winners):
    ok(table[0].as_(JUDGE).post("/end", reason="Time", winners=winners))
    return table
