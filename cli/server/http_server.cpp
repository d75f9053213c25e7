#include "server/http_server.hpp"

#include <httplib.h>
#include <sys/socket.h>

#include <chrono>
#include <format>
#include <functional>
#include <iostream>
#include <memory>
#include <optional>
#include <regex>
#include <semaphore>
#include <stdexcept>
#include <string>
#include <system_error>
#include <thread>
#include <utility>

#include "io/files.hpp"
#include "server/job.hpp"
#include "tactus/answer.hpp"

namespace tactus::detail::server {
namespace {

using httplib::Request;
using httplib::Response;
using Routing = httplib::Server::HandlerResponse;

constexpr const char* kLoopback = "127.0.0.1";
constexpr std::size_t kMaxPageBytes = std::size_t{64} << 20U;
constexpr std::ptrdiff_t kMaxConnections = 512;

// Gives each connection a thread, so that one that is idle or slow delays no other.
class ThreadPerConnection : public httplib::TaskQueue {
 public:
  void enqueue(std::function<void()> handleConnection) override {
    freeThreads_.acquire();
    const auto run = [this, handleConnection = std::move(handleConnection)] {
      handleConnection();
      freeThreads_.release();
    };
    try {
      std::thread(run).detach();
    } catch (const std::system_error&) {
      run();
    }
  }

  void shutdown() override {
    for (std::ptrdiff_t i = 0; i < kMaxConnections; ++i) freeThreads_.acquire();
  }

 private:
  std::counting_semaphore<kMaxConnections> freeThreads_{kMaxConnections};
};

Routing rejectRequest(Response& response, int status, std::string_view message) {
  response.status = status;
  response.set_content(formatResultLine("error", "message", message), "application/x-ndjson");
  return Routing::Handled;
}

// A cross-origin request has a foreign Origin header, or after DNS rebinding a foreign Host header.
// Any port is accepted, since an SSH tunnel may change it.
bool isFromOwnPage(const Request& request) {
  static const std::regex kOwnHost(R"((localhost|127\.0\.0\.1|\[::1\])(:\d{1,5})?)",
                                   std::regex::icase);
  const std::string host = request.get_header_value("Host");
  return request.get_header_value_count("Host") == 1 && std::regex_match(host, kOwnHost) &&
         (!request.has_header("Origin") || request.get_header_value("Origin") == "http://" + host);
}

// Runs before the body is read.
Routing validateRequest(const Request& request, Response& response) {
  if (!isFromOwnPage(request))
    return rejectRequest(response, 403, "this server answers only its own page, on localhost");
  if (request.path == "/" && (request.method == "GET" || request.method == "HEAD"))
    return request.ranges.empty()
               ? Routing::Unhandled
               : rejectRequest(response, 416, "range requests are not supported");
  if (request.path != "/answer" || request.method != "POST")
    return rejectRequest(response, 404, "there are only GET / and POST /answer");
  if (!request.get_header_value("Content-Type").starts_with("application/json"))
    return rejectRequest(response, 415, "a request must have the Content-Type application/json");
  // Either could hide its size.
  if (request.has_header("Transfer-Encoding") || request.has_header("Content-Encoding") ||
      !request.has_header("Content-Length"))
    return rejectRequest(
        response, 411,
        "a request needs Content-Length, and no Transfer-Encoding or Content-Encoding");
  if (request.get_header_value<std::uint64_t>("Content-Length") > kMaxRequestBytes)
    return rejectRequest(response, 413,
                         std::format("the request is longer than {} MiB", kMaxRequestBytes >> 20U));
  return Routing::Unhandled;
}

// The page runs its jobs itself unless this attribute says otherwise.
std::string loadPage(const std::string& path) {
  constexpr std::string_view kBrowserEngineAttribute = R"(data-engine="browser")";
  std::string page = io::readFile(path, kMaxPageBytes);
  const std::size_t offset = page.find(kBrowserEngineAttribute);
  if (offset == std::string::npos) throw std::runtime_error(path + " is not the page of Tactus");
  return page.replace(offset, kBrowserEngineAttribute.size(), R"(data-engine="server")");
}

// A content provider keeps the library from compressing the page, which takes it many seconds.
void sendPage(const std::string& page, Response& response) {
  response.set_content_provider(page.size(), "text/html; charset=utf-8",
                                [&page](std::size_t, std::size_t, httplib::DataSink& sink) {
                                  return sink.write(page.data(), page.size());
                                });
}

// The job ends when its client goes away, which is how the page cancels it.
void startJob(const ServerSettings& settings, std::counting_semaphore<>& jobSlots,
              const Request& request, Response& response) {
  // The job that this one replaces may still be ending.
  if (!jobSlots.try_acquire_for(std::chrono::seconds(1))) {
    rejectRequest(response, 503,
                  std::format("all job slots are in use (--jobs {}); retry when a job has ended",
                              settings.maxJobCount));
    return;
  }
  Job::Slot slot(&jobSlots, [](std::counting_semaphore<>* slots) { slots->release(); });
  const auto job = std::make_shared<Job>(settings, request.body, std::move(slot));
  response.set_chunked_content_provider(
      "application/x-ndjson", [job](std::size_t, httplib::DataSink& sink) {
        const std::optional<std::string> chunk = job->takeOutput();
        if (!chunk) {
          sink.done();
          return true;
        }
        if (!chunk->empty()) sink.write(chunk->data(), chunk->size());
        return !job->hasExpired() && sink.is_writable();
      });
}

}  // namespace

void serve(const ServerSettings& settings) {
  const std::string page = loadPage(settings.pagePath);
  std::counting_semaphore<> jobSlots(settings.maxJobCount);
  httplib::Server server;
  server.new_task_queue = [] { return new ThreadPerConnection; };
  int listeningSocket = -1;
  // The default would let a second server share the port.
  server.set_socket_options([&](int socket) {
    listeningSocket = socket;
    const int enabled = 1;
    setsockopt(socket, SOL_SOCKET, SO_REUSEADDR, &enabled, sizeof enabled);
  });
  // The unread body of a refused request must not be taken for the next request.
  server.set_keep_alive_max_count(1);
  server.set_tcp_nodelay(true);
  server.set_default_headers({{"X-Content-Type-Options", "nosniff"},
                              {"X-Frame-Options", "DENY"},
                              {"Cache-Control", "no-store"}});
  server.set_pre_routing_handler(validateRequest);
  server.Get("/", [&](const Request&, Response& response) { sendPage(page, response); });
  server.Post("/answer", [&](const Request& request, Response& response) {
    startJob(settings, jobSlots, request, response);
  });

  const int port = settings.port == 0 ? server.bind_to_any_port(kLoopback) : settings.port;
  if (settings.port == 0 ? port < 0 : !server.bind_to_port(kLoopback, port))
    throw std::runtime_error(
        std::format("cannot listen on port {}; choose another with --port", settings.port));
  // With the library's backlog of 5, a burst of connections would wait for SYN retransmissions.
  listen(listeningSocket, SOMAXCONN);
  std::cout << std::format("Tactus is at http://{}:{}/ until Ctrl-C\n", kLoopback, port)
            << std::flush;
  if (!server.listen_after_bind()) throw std::runtime_error("the server has stopped listening");
}

}  // namespace tactus::detail::server
