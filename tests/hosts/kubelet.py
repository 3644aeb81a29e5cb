#!/usr/bin/python3
"""Stands in for the kubelet: runs each static pod's command, with its host paths, for as long as its manifest is there."""

import subprocess
import time
from pathlib import Path

import yaml

MANIFESTS = Path("/etc/kubernetes/manifests")


def start(name, text):
    spec = yaml.safe_load(text)["spec"]
    container = spec["containers"][0]
    paths = {volume["name"]: volume["hostPath"]["path"] for volume in spec.get("volumes", [])}
    binds = []
    for mount in container.get("volumeMounts", []):
        Path(paths[mount["name"]]).mkdir(parents=True, exist_ok=True)
        binds.append(f"--property=BindPaths={paths[mount['name']]}:{mount['mountPath']}")
    restart = ["--property=Restart=always", "--property=RestartSec=1"]
    subprocess.run(["systemd-run", "--collect", f"--unit=pod-{name}", *restart, *binds, *container["command"]], check=False)


running = {}
while True:
    try:
        wanted = {path.stem: path.read_text() for path in MANIFESTS.iterdir() if not path.name.startswith(".")}
    except FileNotFoundError:
        continue
    for name in running.keys() | wanted.keys():
        if running.get(name) != wanted.get(name):
            subprocess.run(["systemctl", "stop", f"pod-{name}"], check=False)
            if name in wanted:
                start(name, wanted[name])
    running = wanted
    time.sleep(0.5)
