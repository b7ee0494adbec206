"""Bundles the front end whenever the package is built. Only building needs Node."""

import shutil
import subprocess
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class Bundle(BuildHookInterface[Any]):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        if self.target_name != "wheel":
            return
        npm = shutil.which("npm")
        if npm is None:
            raise SystemExit("Building the explorer needs Node.js 18 or newer, and npm is not on PATH.")
        for arguments in ("ci --include=dev --ignore-scripts --no-audit --no-fund", "run build"):
            subprocess.run([npm, *arguments.split()], cwd=self.root, check=True)
