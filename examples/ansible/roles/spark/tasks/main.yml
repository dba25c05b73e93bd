- name: Write Spark's defaults
  ansible.builtin.template:
    src: spark-defaults.conf.j2
    dest: "{{ spark_conf_dir }}/spark-defaults.conf"
    mode: "0644"
