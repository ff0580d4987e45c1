// Patrol.cs as Roslyn lowers it. foreach becomes GetEnumerator, MoveNext and Current, inside a
// try/finally that disposes of the enumerator. That is a struct, held in the machine itself.
#include "lowered/runtime/effect.hpp"

namespace tracecmp::lowered {
namespace {

const List<Vector3> waypoints{
    {1.0f, 0.0f, 0.0f},
    {1.0f, 1.0f, 0.0f},
    {0.0f, 1.0f, 0.0f},
    {0.0f, 0.0f, 0.0f},
};

class Patrol final : public StateMachine<"<Run>d__2"> {
    int state = 0;
    Ref<Object> current;
    MonoBehaviour* self;
    List<Vector3>::Enumerator enumerator;

public:
    explicit Patrol(MonoBehaviour* self) : self{self} {}

    bool MoveNext() override {
        try {
            switch (state) {
            case 0:
                state = -1;
                enumerator = waypoints.GetEnumerator();
                state = -3;
                break;
            case 1: state = -3; break;
            default: return false;
            }
            if (enumerator.MoveNext()) {
                self->transform.position = enumerator.Current();
                current = nullptr;
                state = 1;
                return true;
            }
            Finally1();
            enumerator = {};
            return false;
        } catch (...) {
            Dispose();
            throw;
        }
    }

    void Finally1() {
        state = -1;
        enumerator.Dispose();
    }

    void Dispose() override {
        if (state == -3 || state == 1) Finally1();
    }

    void Reset() override { throw NotSupportedException{}; }
    Object* Current() const override { return current.get(); }

    Fields fields() const override {
        return {{"<>1__state", state},
                {"<>2__current", current},
                {"<>4__this", self},
                {"<>7__wrap1", enumerator}};
    }
};

} // namespace

Ref<IEnumerator> patrol(MonoBehaviour& self) { return make<Patrol>(&self); }

} // namespace tracecmp::lowered
