# The pinned toolchain. ./tracecmp creates it if the machine's own does not suffice.
name: tracecmp
channels:
  - conda-forge
  - nodefaults
dependencies:
  - gxx=15.3
  - cmake=4.4
  - ninja=1.13
  - cli11=2.7
  - fmt=12.2
  - catch2=3.16
  - nlohmann_json=3.12
  - tbb-devel=2023.1
  - ftxui=6.1
  - elfutils=0.194
  - libutf8proc=2.11
  - yaml-cpp=0.8
  - cmark-gfm=0.29
  - cpp-httplib=0.43
