---
- name: Use the keywords that work for any module
  hosts: etcd
  gather_facts: false
  module_defaults:
    group/etcdops.etcd.etcd:
      endpoints: "{{ endpoints }}"
      username: root
  tasks:
    - name: Loop, with the password as an option
      etcdops.etcd.etcd_member_info:
        password: "{{ password }}"
        name: "{{ item }}"
      loop: [node1, nobody]
      register: looped

    - name: Retry, with the password in the environment
      etcdops.etcd.etcd_member_info:
      environment:
        ETCDOPS_PASSWORD: "{{ password }}"
      register: retried
      until: retried.attempts | default(0) == 2
      retries: 3
      delay: 0

    - name: Hide a failure
      etcdops.etcd.etcd_member_info:
        password: "{{ password }}"
        host: "{{ password }}:1"
      no_log: true
      register: hidden
      ignore_errors: true

    - name: Run in the background
      etcdops.etcd.etcd_member_info:
        password: "{{ password }}"
      async: 60
      poll: 1
      register: polled

    - name: Predict
      etcdops.etcd.etcd_snapshot_prune:
        dir: "{{ dir }}"
        s3_folder: unused
        retention: {last: 1}
      check_mode: true
      register: predicted

    - name: Compare
      ansible.builtin.assert:
        that:
          - looped.results | map(attribute='found') == [true, false]
          - retried.attempts == 2
          - hidden is failed
          - polled.members[0].id == id
          - predicted is changed
          - predicted.ignored[0].path.endswith('6 * 7 }' ~ '}')
