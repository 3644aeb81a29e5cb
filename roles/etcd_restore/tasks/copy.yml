---
# The file goes by SFTP, through the controller. It is fetched without become, with which Ansible would read it into memory.
- name: Restore | Make scratch copies, in check mode too
  check_mode: false
  vars:
    etcd_restore_is_sender: "{{ inventory_hostname == etcd_restore_chosen.sender }}"
  block:
    - name: Restore | Make a scratch folder on the host
      vars:
        ansible_become: false
      ansible.builtin.tempfile:
        state: directory
        path: /var/tmp
        prefix: etcdops-restore-
      register: etcd_restore_inbox
      changed_when: false
      when: etcd_restore_is_sender | bool or inventory_hostname in etcd_restore_chosen.lacking

    - name: Restore | Make one on the controller
      vars:
        ansible_become: false
      ansible.builtin.tempfile:
        state: directory
        path: /var/tmp
        prefix: etcdops-restore-
      delegate_to: localhost
      register: etcd_restore_relay
      changed_when: false
      when: etcd_restore_is_sender | bool

    - name: Restore | Export the snapshot, or the survivor's data
      etcd_restore_info:
        options: "{{ etcd_restore_arguments }}"
        src: "{{ etcd_restore_chosen.src }}"
        export_to: "{{ etcd_restore_copy }}"
      changed_when: false
      when: etcd_restore_is_sender | bool

    - name: Restore | Fetch it
      vars:
        ansible_become: false
      ansible.builtin.fetch:
        src: "{{ etcd_restore_copy }}"
        dest: "{{ etcd_restore_relay.path }}/snapshot"
        flat: true
      changed_when: false
      diff: false
      when: etcd_restore_is_sender | bool and etcd_restore_chosen.lacking | difference([inventory_hostname]) | length > 0

    - name: Restore | Send it
      vars:
        ansible_become: false
      ansible.builtin.copy:
        src: "{{ hostvars[etcd_restore_chosen.sender].etcd_restore_relay.path ~ '/snapshot' if etcd_restore_chosen.sender else etcd_restore_src }}"
        dest: "{{ etcd_restore_copy }}"
        mode: "0600"
        decrypt: false
      changed_when: false
      diff: false
      when: inventory_hostname in etcd_restore_chosen.lacking and not etcd_restore_is_sender | bool
