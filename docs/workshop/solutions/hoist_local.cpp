// origin is read after a yield, so it must be a field, and be set only once. offset is used up
// before the yield, so it may stay on the stack.
#include "tools/entry/entry.hpp"

using namespace tracecmp::lowered;

class Shake final : public StateMachine<"<Run>d__3"> {
    int state = 0;
    Ref<Object> current;
    MonoBehaviour* self;
    float duration;
    float magnitude;
    Vector3 origin;
    float elapsed = 0.0f;

public:
    Shake(MonoBehaviour* self, float duration, float magnitude)
        : self{self}, duration{duration}, magnitude{magnitude} {}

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
                {"duration", duration},    {"magnitude", magnitude},  {"<origin>5__2", origin},
                {"<elapsed>5__3", elapsed}};
    }
};

Ref<IEnumerator> shake(MonoBehaviour& self, float duration, float magnitude) {
    return make<Shake>(&self, duration, magnitude);
}

TRACECMP_EFFECT(shake, duration = 0.1, magnitude = 0.5)
