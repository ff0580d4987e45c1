# For the sandbox of `tracecmp serve`, unless the machine has its own. Created on first need.
name: bubblewrap
channels:
  - conda-forge
  - nodefaults
dependencies:
  - bubblewrap=0.11.1
