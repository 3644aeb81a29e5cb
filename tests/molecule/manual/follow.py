"""Runs each command of the manual against three members, with the manual's inventory and variables.

Playbooks that would spoil the cluster for the next command run in check mode, and the other scenarios run those for real.
Those use the newest ansible-core, so this one uses the oldest.
"""

import os
import re
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import yaml

ROOT = Path(__file__).resolve().parents[3]
WORK = Path(os.environ["LAB"], "manual")
PAGES = {path.stem: path.read_text() for path in [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]}
PLAYBOOK = "ansible-playbook -i inventory.yml "
PLACEHOLDERS = {"NAME,NAME": "node4", "NAME": "node2", "NEW": "node4", "OLD": "node2", "LEFT": "node1"}


def blocks(language, page):
    return re.findall(rf"```{language}\n(.*?)```", page, re.DOTALL)


def run(line):
    done = subprocess.run(line, shell=True, executable="bash", cwd=WORK, stdin=subprocess.DEVNULL, capture_output=True, text=True)
    if done.returncode:
        sys.exit(f"{line}\n{done.stdout[-5000:]}{done.stderr[-2000:]}")
    return done.stdout.strip()


def on_host(number, script):
    (WORK / "script").write_text(script)
    return run(f'hosts.sh run {number} sh -ec "$(cat script)"')


def commands(start):
    shell = "".join(block for page in PAGES.values() for block in blocks("sh", page)).replace("\\\n", "")
    lines = [line.partition(" #")[0].strip() for line in shell.splitlines()]
    lines += re.findall(r"^\| `(library/.*?)`", PAGES["modules"].replace(" FILE`", " --version`"), re.MULTILINE)
    for entry in re.findall(r"`(etcdops\.etcd\..*?)`", PAGES["runbook"]):
        lines.append(PLAYBOOK + re.sub("|".join(PLACEHOLDERS), lambda match: PLACEHOLDERS[match[0]], entry))
    chosen = list(dict.fromkeys(line for line in lines if line.startswith(start)))
    assert chosen, start
    return chosen


def prepare():
    os.environ["PATH"] = f"{os.environ['ETCDOPS_CACHE']}/ansible-2.16/bin:{os.environ['PATH']}"
    (WORK / "group_vars").mkdir(parents=True)
    run("hosts.sh cluster host 1 2 3; hosts.sh spare host 4; hosts.sh s3; hosts.sh etcdctl 1 put /registry/secrets/a kept")
    inventory = yaml.safe_load(blocks("yaml", PAGES["roles"])[0])
    inventory["spare"] = {"hosts": {"node4": {"ip": "10.20.0.4"}}}
    (WORK / "inventory.yml").write_text(yaml.safe_dump(inventory))
    (WORK / "group_vars/etcd.yml").write_text(blocks("yaml", PAGES["snapshots"])[0])
    lab = {
        "ansible_host": "{{ ip }}",
        "skip_confirmation": True,
        "etcd_snapshot_s3_endpoint": "http://10.20.0.254:7070",
        "etcd_snapshot_s3_access_key": "lab-access-key",
        "etcd_snapshot_s3_secret_key": "lab-secret-key-5ec7e7",
    }
    (WORK / "group_vars/all.yml").write_text(yaml.safe_dump(lab))
    run(f'mkdir "$LAB/node1/fast/library"; cp {ROOT}/library/etcd_{{health,member_info,snapshot_info,snapshot_prune}} "$_"')


def go_back():
    run("hosts.sh etcdctl 1 put /registry/secrets/a newer")
    run(commands(PLAYBOOK + "etcdops.etcd.restore -e etcd_restore_src=latest")[0])
    assert run("hosts.sh etcdctl 1 get /registry/secrets/a --print-value-only") == "kept"
    way_back = blocks("sh", PAGES["restore"])[1].replace("TIME", "*")
    for step in ["systemctl stop etcd", way_back, "systemctl start --no-block etcd"]:
        for number in (1, 2, 3):
            on_host(number, step)
    run("hosts.sh eventually etcdctl 1 endpoint health")
    assert run("hosts.sh etcdctl 1 get /registry/secrets/a --print-value-only") == "newer"


def open_with_stock_tools():
    recipient = run("age-keygen -o key.txt 2>/dev/null; age-keygen -y key.txt")
    run(f"{PLAYBOOK}etcdops.etcd.snapshot --limit node1 -e etcd_snapshot_name=sealed -e etcd_snapshot_age_recipients={recipient}")
    run('cp "$LAB"/s3/backups/etcd/sealed_* SNAPSHOT.db.zst.age')
    run('set -eo pipefail; PATH="$ETCDOPS_CACHE/etcd-3.6/bin:$PATH"\n' + blocks("sh", PAGES["snapshots"])[1])


prepare()
harmless = commands(PLAYBOOK + "etcdops.etcd.snapshot") + commands(PLAYBOOK + "etcdops.etcd.restore_drill")
for line in harmless:
    run(line)
with ThreadPoolExecutor(2) as pool:
    list(pool.map(run, [f"{line} --check" for line in commands(PLAYBOOK) if line not in harmless]))
for line in commands("library/"):
    on_host(1, f"cd /mnt/fast; {line}")
go_back()
open_with_stock_tools()
(WORK / "readme.yml").write_text(blocks("yaml", PAGES["README"])[0])
run(PLAYBOOK + "readme.yml")
assert "10.20.0.2:" not in run("hosts.sh etcdctl 1 member list")
