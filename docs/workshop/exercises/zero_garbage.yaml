task: Take a C# script to zero garbage
number: 14
runtime: unity
max-allocations: 0
# The learner may keep the enemies in another order, and name a cache as the solution names another.
ignore: [fields]
runs:
  - {}
  - set: {range: 20, reloadTime: 0.25}
