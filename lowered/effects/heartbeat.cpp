// Heartbeat.cs as Roslyn lowers it. Each beat makes a WaitForSeconds, and drops the last one.
// resting is not needed after the yield, so it stays a local.
#include "lowered/runtime/effect.hpp"

namespace tracecmp::lowered {
namespace {

class Heartbeat final : public StateMachine<"<Run>d__2"> {
    int state = 0;
    Ref<Object> current;
    MonoBehaviour* self;
    float period;

public:
    Heartbeat(MonoBehaviour* self, float period) : self{self}, period{period} {}

    bool MoveNext() override {
        switch (state) {
        case 0: state = -1; break;
        case 1: state = -1; break;
        default: return false;
        }
        const bool resting = self->transform.scale == Vector3::one;
        self->transform.scale = Vector3::one * (resting ? 1.5f : 1.0f);
        current = make<WaitForSeconds>(period);
        state = 1;
        return true;
    }

    void Dispose() override {}
    void Reset() override { throw NotSupportedException{}; }
    Object* Current() const override { return current.get(); }

    Fields fields() const override {
        return {{"<>1__state", state},
                {"<>2__current", current},
                {"<>4__this", self},
                {"period", period}};
    }
};

} // namespace

Ref<IEnumerator> heartbeat(MonoBehaviour& self, float period) {
    return make<Heartbeat>(&self, period);
}

} // namespace tracecmp::lowered
