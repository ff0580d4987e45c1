# Bundles the page of `tracecmp serve`, and runs the server's tests. Created on first need.
name: node
channels:
  - conda-forge
  - nodefaults
dependencies:
  - nodejs=24
