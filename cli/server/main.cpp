// The program that `tactus serve` executes. That command has checked the arguments.
#include <exception>
#include <iostream>
#include <string>
#include <vector>

#include "server/http_server.hpp"

int main(int argc, char** argv) {
  const std::vector<std::string> arguments(argv, argv + argc);
  try {
    if (arguments.size() != 7) throw std::runtime_error("start the server with: tactus serve");
    tactus::detail::server::serve({.commandPath = arguments[1],
                                   .pagePath = arguments[2],
                                   .port = std::stoi(arguments[3]),
                                   .maxJobCount = std::stol(arguments[4]),
                                   .timeout = tactus::Seconds(std::stod(arguments[5])),
                                   .memoryBytes = std::stoul(arguments[6])});
  } catch (const std::exception& error) {
    std::cerr << "error: " << error.what() << '\n';
    return 2;
  }
}
