// Typewriter.cs as Roslyn lowers it. foreach over a string needs no enumerator, only the string and
// an index. `+=` makes a string of the letter, and then String.Concat copies everything so far into
// another.
#include "lowered/runtime/effect.hpp"

namespace tracecmp::lowered {
namespace {

class Typewriter final : public StateMachine<"<Run>d__4"> {
    int state = 0;
    Ref<Object> current;
    Ref<String> message;
    MonoBehaviour* self;
    Ref<String> shown;
    Ref<String> letters;
    int index = 0;

public:
    Typewriter(MonoBehaviour* self, Ref<String> message)
        : message{std::move(message)}, self{self} {}

    bool MoveNext() override {
        switch (state) {
        case 0:
            state = -1;
            shown = String::literal("");
            letters = message;
            index = 0;
            break;
        case 1:
            state = -1;
            ++index;
            break;
        default: return false;
        }
        if (index < letters->Length()) {
            shown = String::Concat(shown, String::Of((*letters)[index]));
            self->set_text(shown->describe());
            current = nullptr;
            state = 1;
            return true;
        }
        letters = nullptr;
        return false;
    }

    void Dispose() override {}
    void Reset() override { throw NotSupportedException{}; }
    Object* Current() const override { return current.get(); }

    Fields fields() const override {
        return {{"<>1__state", state}, {"<>2__current", current}, {"message", message},
                {"<>4__this", self},   {"<shown>5__2", shown},    {"<>7__wrap2", letters},
                {"<>7__wrap3", index}};
    }
};

} // namespace

Ref<IEnumerator> typewriter(MonoBehaviour& self, Ref<String> message) {
    return make<Typewriter>(&self, std::move(message));
}

} // namespace tracecmp::lowered
