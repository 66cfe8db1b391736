"""Usage: validate_schema.py SCHEMA REPORT...

Validates with python3-jsonschema. The published schema lets later releases add fields; here it is
closed, so that a field which is written but not described is a fault too.
"""
import json
import sys
from pathlib import Path

from jsonschema import Draft202012Validator


def closed(node):
    if node.get("type") == "object" and "properties" in node:
        node["additionalProperties"] = False
    return node


schema = json.loads(Path(sys.argv[1]).read_bytes(), object_hook=closed)
Draft202012Validator.check_schema(schema)
faults = [
    f"{path}: {error.json_path}: {error.message[:200]}"
    for path in sys.argv[2:]
    for error in Draft202012Validator(schema).iter_errors(json.loads(Path(path).read_bytes()))
]
sys.exit("\n".join(faults[:20]) or None)
