// Counter.cs as Roslyn lowers it. MoveNext returns at every yield and its stack is gone, so count
// is hoisted into a field. The method never uses `this`, so there is no field for that.
#include "lowered/runtime/effect.hpp"

namespace tracecmp::lowered {
namespace {

class Counter final : public StateMachine<"<Run>d__1"> {
    int state = 0;
    Ref<Object> current;
    int count = 0;

public:
    bool MoveNext() override {
        switch (state) {
        case 0:
            state = -1;
            count = 0;
            current = nullptr;
            state = 1;
            return true;
        case 1:
            state = -1;
            ++count;
            current = nullptr;
            state = 2;
            return true;
        case 2:
            state = -1;
            ++count;
            return false;
        default: return false;
        }
    }

    void Dispose() override {}
    void Reset() override { throw NotSupportedException{}; }
    Object* Current() const override { return current.get(); }

    Fields fields() const override {
        return {{"<>1__state", state}, {"<>2__current", current}, {"<count>5__2", count}};
    }
};

} // namespace

Ref<IEnumerator> counter(MonoBehaviour& /*self*/) { return make<Counter>(); }

} // namespace tracecmp::lowered
