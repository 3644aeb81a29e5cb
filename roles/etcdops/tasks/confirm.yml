---
# For playbooks only: roles never prompt. Each host brings etcdops_plan, a list of sentences that is empty if it has nothing to do.
- name: Confirm | Note this host's plan
  ansible.builtin.set_fact:
    etcdops_planned: "{{ etcdops_plan }}"

- name: Confirm | Show the plan
  ansible.builtin.debug:
    msg: "{{ etcdops_planned or 'Nothing to do.' }}"

- name: Confirm | Get consent
  when:
    - not ansible_check_mode
    - not skip_confirmation | default(false) | bool
    - ansible_play_batch | map('extract', hostvars, 'etcdops_planned') | select | list | length > 0
  block:
    - name: Confirm | Ask
      ansible.builtin.pause:
        prompt: Type 'yes' to carry out the plan above
      register: etcdops_consent
      # pause asks once anyway, but without this only the first host gets the answer.
      run_once: true  # noqa: run-once[task]

    - name: Confirm | Require a yes
      ansible.builtin.assert:
        that: etcdops_consent.user_input | default('') | trim == 'yes'
        fail_msg: The plan was not confirmed, and nothing was changed. Without a terminal, add -e skip_confirmation=true.
        quiet: true
