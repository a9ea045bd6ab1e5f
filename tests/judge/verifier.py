"""An export's chain, commitment, words and draws, checked from docs/format.md with the standard library alone.

python verifier.py FILE
"""

import hashlib
import hmac
import itertools
import json
import sys


def shuffled(key, purpose, count, items):
    blocks = (hmac.digest(key, f"{purpose}|{count}|{block}".encode(), "sha256") for block in itertools.count())
    words = (int.from_bytes(block[at : at + 4], "big") for block in blocks for at in range(0, 32, 4))
    order = sorted(items)
    for last in range(len(order) - 1, 0, -1):
        size = last + 1
        index = next(word for word in words if word < 2**32 - 2**32 % size) % size
        order[last], order[index] = order[index], order[last]
    return order


def require(holds, what):
    if not holds:
        sys.exit(f"wrong: {what}")


def verify(header, *lines):
    created = lines[0]["step"]["events"][0]
    secret = bytes.fromhex(created["secret"])
    require(hashlib.sha256(secret).hexdigest() == created["commitment"] == header["commitment"], "the commitment")
    require((header["game"], header["steps"]) == (created["game"], len(lines)), "the header")
    for digest, kept in header["words"].items():
        require(hashlib.sha256(f"{kept['salt']}:{kept['words']}".encode()).hexdigest() == digest, "the words")
    link, entropy, counts, draws = "", [], {}, 0
    for number, line in enumerate(lines, 1):
        written = json.dumps(line["step"], sort_keys=True, separators=(",", ":"), ensure_ascii=False)
        link = hmac.digest(secret, (link + written).encode(), "sha256").hex()
        require((link, number) == (line["link"], line["step"]["number"]), f"the link of step {number}")
        for event in line["step"]["events"]:
            if event["type"] == "chair_taken" and event.get("entropy"):
                entropy.append(event["entropy"])
            elif event["type"] in ("position_set", "game_rewound"):
                counts = dict(event["position"].get("draws", {}))
            elif "purpose" in event and "order" in event:
                key = hmac.digest(secret, "|".join(["draws", *entropy]).encode(), "sha256")
                purpose, order = event["purpose"], event["order"]
                require(shuffled(key, purpose, counts.get(purpose, 0), order) == order, f"a draw of step {number}")
                counts[purpose], draws = counts.get(purpose, 0) + 1, draws + 1
    return draws


if __name__ == "__main__":
    with open(sys.argv[1], encoding="utf-8-sig") as file:
        print(verify(*(json.loads(line) for line in file if line.strip())), "draws")
