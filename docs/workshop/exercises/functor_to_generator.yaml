task: Turn a functor into a generator
number: 6
against: TimeWarp
written-as: generator
