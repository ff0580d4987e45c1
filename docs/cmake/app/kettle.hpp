#pragma once

#include <relay/relay.hpp>

relay::Task boil(int cups);
