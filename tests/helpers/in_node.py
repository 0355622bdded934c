"""Run a module of the package's JavaScript with no browser."""

import json
import shutil
import subprocess

from checkout import ROOT
from jupyter_lab import need
from normaleq.labs.assets import bundle


def in_node(module, function, cases):
    """What a JavaScript function, which may use the module's names, makes of each case."""
    script = bundle(ROOT / "utils" / "normaleq" / module)
    script += f"\nconsole.log(JSON.stringify({json.dumps(cases)}.map({function})));"
    command = [need("Node.js", shutil.which("node")), "--input-type=module"]
    done = subprocess.run(command, input=script, capture_output=True, encoding="utf-8", check=False)
    assert done.returncode == 0, done.stderr[-2000:]
    return json.loads(done.stdout)
