// Shake.cs as Roslyn lowers it. Parameters become fields under their own names, in the order of
// their first use. offset never crosses a yield, so it stays on the stack.
#include "lowered/runtime/effect.hpp"

namespace tracecmp::lowered {
namespace {

class Shake final : public StateMachine<"<Run>d__3"> {
    int state = 0;
    Ref<Object> current;
    MonoBehaviour* self;
    float magnitude;
    float duration;
    Vector3 origin;
    float elapsed = 0.0f;

public:
    Shake(MonoBehaviour* self, float duration, float magnitude)
        : self{self}, magnitude{magnitude}, duration{duration} {}

    bool MoveNext() override {
        switch (state) {
        case 0:
            state = -1;
            origin = self->transform.position;
            elapsed = 0.0f;
            break;
        case 1:
            state = -1;
            elapsed += Time::deltaTime();
            break;
        default: return false;
        }
        if (elapsed < duration) {
            const float offset = Random::Range(-magnitude, magnitude);
            self->transform.position = origin + Vector3::right * offset;
            current = nullptr;
            state = 1;
            return true;
        }
        self->transform.position = origin;
        return false;
    }

    void Dispose() override {}
    void Reset() override { throw NotSupportedException{}; }
    Object* Current() const override { return current.get(); }

    Fields fields() const override {
        return {{"<>1__state", state},     {"<>2__current", current}, {"<>4__this", self},
                {"magnitude", magnitude},  {"duration", duration},    {"<origin>5__2", origin},
                {"<elapsed>5__3", elapsed}};
    }
};

} // namespace

Ref<IEnumerator> shake(MonoBehaviour& self, float duration, float magnitude) {
    return make<Shake>(&self, duration, magnitude);
}

} // namespace tracecmp::lowered
