"""Checks a proof from /verify. Run: python3 check_dice.py match-1-dice.json"""

import hashlib
import hmac
import json
import pathlib
import sys

proof = json.loads(pathlib.Path(sys.argv[1]).read_bytes())
seed = bytes.fromhex(proof["seed"])
if hashlib.sha256(seed).hexdigest() != proof["sha256"]:
    sys.exit("The seed does not fit its hash.")
for n, roll in enumerate(proof["rolls"], 1):
    digest = hmac.digest(seed, f"{n}:{roll['event']}".encode(), "sha256")
    if [byte % 6 + 1 for byte in digest if byte < 252][:2] != roll["dice"]:
        sys.exit(f"Roll {n} did not come from the seed.")
print(f"All {len(proof['rolls'])} rolls fit. The challenge card must show {proof['sha256']}")
