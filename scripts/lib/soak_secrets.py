"""Make each declared secret public in turn, in events, frames and state, and see that the twin test catches it."""

import argparse
import sys

from tests.twins.pair import Scene
from tests.twins.plants import games_to_search, hunt, plants


def main() -> int:
    parser = argparse.ArgumentParser("scripts/soak secrets", description=__doc__)
    parser.add_argument("names", nargs="*", metavar="NAME", help="only the plants whose names contain one of these")
    parser.add_argument("--games", type=int, default=4, help="random games to look in, before those of the rule tests")
    args = parser.parse_args()
    wanted = [plant for plant in plants() if not args.names or any(name in str(plant) for name in args.names)]
    caught = 0
    for plant, scene in hunt(wanted, games_to_search(args.games)):
        caught += scene is not None
        how = "in" if isinstance(scene, Scene) else "by editing"
        print(f"caught {plant}, {how} {scene.game.name}" if scene else f"MISSED {plant}", flush=True)
    print(f"{len(wanted)} planted, {caught} caught")
    return int(not wanted or caught < len(wanted))


if __name__ == "__main__":
    sys.exit(main())
