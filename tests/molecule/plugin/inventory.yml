---
etcd:
  hosts:
    node1: {ansible_host: 10.20.0.1}
    node2: {ansible_host: 10.20.0.2}
all:
  hosts:
    asks:
      ansible_host: 10.20.0.1
      ansible_user: asks
      ansible_become_password: asks-pa55
      ansible_ssh_args: -F {{ lookup('env', 'LAB_TESTS') }}/hosts/ssh_config -i {{ lookup('env', 'LAB') }}/ssh-key
