task: Repair a runner that steps twice
number: 7
against: TimeWarp
written-as: own-type
