---
# What all scenarios share. tests/hosts/enter.sh supplies the network and the collection, and destroys the hosts.
prerun: false
driver:
  name: default
  options:
    managed: false
platforms: []
provisioner:
  name: ansible
  options:
    diff: true
  config_options:
    defaults:
      interpreter_python: /usr/bin/python3
      display_skipped_hosts: false
      timeout: 3
      callback_result_format: yaml
    ssh_connection:
      pipelining: true
      ssh_args: -F ${LAB_TESTS}/hosts/ssh_config -i ${LAB}/ssh-key -o ControlPath=${LAB}/ssh-%h
  inventory:
    links:
      hosts: inventory.yml
scenario:
  test_sequence:
    - prepare
    - check
    - side_effect ../common/untouched.yml
    - converge
    - idempotence
    - verify
