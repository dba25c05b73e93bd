- name: Write Hadoop's configuration
  ansible.builtin.template:
    src: "{{ item }}.j2"
    dest: "{{ hadoop_conf_dir }}/{{ item }}"
    mode: "0644"
  loop:
    - yarn-site.xml
    - capacity-scheduler.xml
