- name: Configure the cluster
  hosts: hadoop
  become: true
  roles:
    - hadoop
    - spark
