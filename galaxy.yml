---
namespace: etcdops
name: etcd
version: 0.1.0
description: Exact, safe modules and roles for the dangerous days in an etcd cluster's life.
readme: README.md
authors:
  - The etcdops maintainers
license:
  - Apache-2.0
tags:
  - etcd
  - kubernetes
  - kubespray
  - database
  - infrastructure
# The Go source stays in: a collection installed from git builds its executable from it.
build_ignore:
  - .*
  - ansible.cfg
  - dist
  - pyproject.toml
  - library
  - tests
  - tools
