#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace tracecmp::workshop {

/// The headers in a learner's folder that `attempt`, a file at its top, may need. They are what a
/// check in a sandbox must be given to say the same as one in the folder. The paths are from there.
///
/// A header counts if its name stands anywhere in the attempt, or in another that counts. So no
/// #include is followed, and none can lead outside the folder.
std::vector<std::string> own_headers_of(const std::filesystem::path& attempt);

} // namespace tracecmp::workshop
