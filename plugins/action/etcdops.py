"""Runs any etcdops module from a copy of the executable that is kept on the host."""

from __future__ import annotations

import json
import os
import secrets
import shlex
from pathlib import Path
from typing import Any

from ansible.errors import AnsibleActionFail
from ansible.plugins.action import ActionBase
from ansible.utils.display import Display

from ..plugin_utils.executables import ARCHITECTURES, ROOT, ExecutableError, Executables

Result = dict[str, Any]

LAUNCHER = "\n".join(
    line.strip()
    for line in (ROOT / "plugins/plugin_utils/launcher.sh").read_text().splitlines()
    if not line.lstrip().startswith("#")
)
MARKER = "etcdops-launcher "
# Another controller's version may evict ours between the fill and the run.
ATTEMPTS = 3


def _launcher_answer(output: Result) -> tuple[str, str]:
    _, found, answer = f"\n{output['stdout']}".rpartition(f"\n{MARKER}")
    word, _, detail = answer.strip().partition(" ") if found else ("", "", "")
    return word, detail


def _failure(what: str, output: Result) -> AnsibleActionFail:
    said = (output["stderr"] or output["stdout"]).strip()[:2000]
    return AnsibleActionFail(f"{what} (exit status {output['rc']}): {said}")


class ActionModule(ActionBase):  # type: ignore[misc]  # Ansible ships no types
    """A warm task is one command, with the arguments and the environment on its standard input."""

    _supports_async = True

    def run(self, tmp: str | None = None, task_vars: Result | None = None) -> Result:
        result: Result = super().run(tmp, task_vars)
        if getattr(self._connection._shell, "_IS_WINDOWS", False):
            raise AnsibleActionFail("etcdops runs on Linux (amd64 or arm64), not on Windows.")
        self._cache_parent = self._find_cache_parent(task_vars or {})
        become = self._connection.become
        self._needs_terminal = bool(become and (become.name == "su" or become.require_tty))
        try:
            self._executables = Executables(Path(os.environ.get("ANSIBLE_HOME", "~/.ansible"), "etcdops").expanduser())
            return result | self._run_module()
        except ExecutableError as error:
            raise AnsibleActionFail(str(error)) from None
        finally:
            self._remove_tmp_path(self._connection._shell.tmpdir)

    def _find_cache_parent(self, task_vars: Result) -> str:
        # Like a connection variable, it describes the machine that the task runs on.
        variables = task_vars.get("ansible_delegated_vars", {}).get(self._task.delegate_to, task_vars)
        return str(self._templar.template(variables.get("etcdops_cache_dir", "")) or "")

    def _arguments(self) -> bytes:
        environment: Result = {}
        self._compute_environment_string(environment)
        arguments = self._task.args | {
            "_ansible_check_mode": self._task.check_mode,
            "_ansible_diff": self._task.diff,
            "_ansible_verbosity": Display().verbosity,
            "_etcdops_environment": {name: str(value) for name, value in environment.items()},
        }
        if self._task.async_val:
            arguments["_etcdops_async"] = {
                "id": f"j{secrets.randbelow(10**12)}.{os.getpid()}",
                "dir": self._remote_expand_user(self.get_shell_option("async_dir", default="~/.ansible_async")),
                "seconds": self._task.async_val,
            }
        # str() also opens a value from the vault.
        return json.dumps(arguments, default=str).encode()

    def _run_module(self) -> Result:
        module, arguments = self._task.action.rpartition(".")[2], self._arguments()
        for _ in range(ATTEMPTS):
            output = self._launch("run", module, arguments)
            word, detail = _launcher_answer(output)
            if word == "unsupported":
                raise AnsibleActionFail(
                    f"etcdops runs on Linux (amd64 or arm64), but this task runs on {detail}. "
                    "Run it on a Linux host, with delegate_to if need be."
                )
            if word == "missing":
                self._fill(detail)
                continue
            for line in reversed(output["stdout"].split("\n")):
                if line.startswith("{") and line.rstrip().endswith("}"):
                    return dict(json.loads(line))
            if output["rc"] != 127:
                break
        raise _failure(f"{module} gave no result", output)

    def _fill(self, arch: str) -> None:
        content, refusals = self._executables.content(arch), list[str]()
        while True:
            output = self._launch("fill", str(len(refusals)), content)
            word, detail = _launcher_answer(output)
            if word == "filled":
                return
            if word == "exhausted":
                raise AnsibleActionFail(
                    f"The host has no place for the etcdops executable ({len(content) >> 20} MiB): {'; '.join(refusals)}. "
                    "Make room, or set etcdops_cache_dir to a folder of this user where programs may run."
                )
            if word != "refused":
                raise _failure("Cannot copy the etcdops executable to the host", output)
            refusals.append(detail)

    def _launch(self, action: str, last: str, stdin: bytes) -> Result:
        identities = [self._executables.identity(arch) for arch in ARCHITECTURES]
        command = shlex.join(["/bin/sh", "-c", LAUNCHER, "sh", action, self._cache_parent, *identities, last])
        output: Result
        if self._connection.has_pipelining and not self._needs_terminal:
            # Otherwise the local connection gives a become password a terminal, and drops standard input.
            self._connection.set_option("pipelining", True)
            output = self._low_level_execute_command(f"exec {command}", in_data=stdin)
            self._needs_terminal = output["rc"] != 0 and "must have a tty" in output["stderr"]
            if not self._needs_terminal:
                return output
        # A terminal cannot carry the input, so it goes in a file for this task, as any module's arguments do.
        folder = self._connection._shell.tmpdir or self._make_tmp_path()
        path = self._transfer_data(self._connection._shell.join_path(folder, f"input.{secrets.token_hex(4)}"), stdin)
        self._fixup_perms2([folder, path], execute=False)
        output = self._low_level_execute_command(f"{command} < {shlex.quote(path)}")
        return output
