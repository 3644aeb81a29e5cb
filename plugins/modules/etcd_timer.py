# Generated from the Go declarations by `make docs`. Do not edit.

DOCUMENTATION = r"""
attributes:
  check_mode:
    description: Predicts the changes and the refusals, and writes nothing.
    support: full
  diff_mode:
    description: Shows what changes.
    support: full
author: The etcdops maintainers
description:
  - Installs a copy of the executable, the job's arguments in /etc/etcdops (for root alone), and the units etcdops-<name>.service and .timer. The schedule and the arguments are checked first.
  - The job also gets this task's AWS_*, ETCDCTL_*, proxy and secret variables. Runs never overlap, and one that was missed while the host was off is made up.
module: etcd_timer
notes:
  - A duration is seconds, or a value such as 90s, 36h, 7d or 2w.
  - The host must run Linux on amd64 or arm64. It needs no Python.
options:
  arguments:
    description: The options of the job's module.
    type: dict
  bin_dir:
    default: /usr/local/bin
    description: Where the executable goes.
    type: path
  job:
    choices:
      - snapshot
      - drill
    default: snapshot
    description: 'What to run: the module etcd_snapshot, or etcd_restore_drill.'
    type: str
  name:
    description: The timer's name, for a host with several. Without it, present uses the job's, and absent removes all.
    type: str
  options:
    description: Any of the other options as one mapping, such as a connection that several tasks share. An option that is also given directly has that value.
    type: dict
  schedule:
    description: 'When to run, on the host''s clock: an OnCalendar expression, or five-field cron. Required for present.'
    type: str
  stagger:
    description: Each host runs late by its own fixed part of this. Without it, a quarter of the gap between runs, up to five minutes.
    type: raw
  state:
    choices:
      - present
      - absent
    default: present
    description: Whether the timer exists. Removing it leaves the snapshots.
    type: str
  timeout:
    default: 2m
    description: The longest that systemd may take to answer.
    type: raw
short_description: Take etcd snapshots, or drill their restore, on a schedule, from a sandboxed systemd timer
"""

EXAMPLES = r"""
- name: Take a snapshot every quarter of an hour
  etcdops.etcd.etcd_timer:
    schedule: "*/15 * * * *"
    arguments:
      dir: /var/backups/etcdops
      retention: {hourly: 24, daily: 7}

- name: Remove every etcdops timer
  etcdops.etcd.etcd_timer:
    state: absent
"""

RETURN = r"""
calendars:
  description: The schedule, as systemd's OnCalendar values.
  elements: str
  returned: success
  type: list
timers:
  description: The timer that is installed, or those that were removed.
  elements: str
  returned: success
  type: list
"""
