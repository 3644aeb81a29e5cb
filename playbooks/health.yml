---
# ansible-playbook -i INVENTORY etcdops.etcd.health [-e etcd_health_require=all -e etcd_health_wait=2m]
- name: Report etcd's health
  hosts: etcd
  gather_facts: false
  become: true
  tasks:
    - name: Elect one host
      ansible.builtin.import_role:
        name: etcdops
        tasks_from: elect
      vars:
        etcdops_job: health

    - name: Probe and report
      when: etcdops_is_elected | bool
      block:
        - name: Probe every member
          vars:
            etcdops_via: "{{ etcdops_survivor }}"
          etcd_health:
            options: "{{ etcdops_connection }}"
            require: "{{ etcd_health_require | default(omit) }}"
            wait: "{{ etcd_health_wait | default(omit) }}"
          delegate_to: "{{ etcdops_delegate }}"
          loop: "{{ etcdops_instances }}"
          loop_control:
            loop_var: etcdops_instance
          register: etcd_health_result

        - name: Report
          ansible.builtin.debug:
            msg: "{{ {'summary': item.msg, 'members': item.members} }}"
          loop: "{{ etcd_health_result.results }}"
          loop_control:
            label: "{{ item.etcdops_instance }}"
