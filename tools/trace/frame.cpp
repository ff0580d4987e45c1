#include "tools/trace/frame.hpp"

#include <algorithm>
#include <iterator>

namespace tracecmp::trace {

std::vector<std::string> Scene::changed_since(const Scene& earlier) const {
    std::vector<std::string> names;
    std::ranges::set_union(objects.changed_since(earlier.objects), made.changed_since(earlier.made),
                           std::back_inserter(names));
    return names;
}

} // namespace tracecmp::trace
