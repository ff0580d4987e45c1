// This machine should shake about one spot, but it wanders off. Repair it. The original is:
//
//     IEnumerator Run(float duration, float magnitude)
//     {
//         Vector3 origin = transform.position;
//         for (float elapsed = 0f; elapsed < duration; elapsed += Time.deltaTime)
//         {
//             float offset = Random.Range(-magnitude, magnitude);
//             transform.position = origin + Vector3.right * offset;
//             yield return null;
//         }
//         transform.position = origin;
//     }
//
// The check compares the scene, and then the machine's fields with Roslyn's.
#include "tools/entry/entry.hpp"

using namespace tracecmp::lowered;

class Shake final : public StateMachine<"<Run>d__3"> {
    int state = 0;
    Ref<Object> current;
    MonoBehaviour* self;
    float duration;
    float magnitude;
    float elapsed = 0.0f;

public:
    Shake(MonoBehaviour* self, float duration, float magnitude)
        : self{self}, duration{duration}, magnitude{magnitude} {}

    bool MoveNext() override {
        const Vector3 origin = self->transform.position;
        switch (state) {
        case 0:
            state = -1;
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
        return {{"<>1__state", state},  {"<>2__current", current}, {"<>4__this", self},
                {"duration", duration}, {"magnitude", magnitude},  {"<elapsed>5__3", elapsed}};
    }
};

Ref<IEnumerator> shake(MonoBehaviour& self, float duration, float magnitude) {
    return make<Shake>(&self, duration, magnitude);
}

TRACECMP_EFFECT(shake, duration = 0.1, magnitude = 0.5)
