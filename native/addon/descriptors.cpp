// Reads a D-Bus connection together with the file descriptors that come on it, which Node.js would drop.
#include <fcntl.h>
#include <poll.h>
#include <sys/socket.h>
#include <unistd.h>

#include <cerrno>
#include <cstring>
#include <dbus/dbus.h>
#include <thread>
#include <vector>

#include "addon.h"

namespace
{

// The kernel passes no more than this with one write.
constexpr size_t MAX_DESCRIPTORS = 253;

struct Message {
	std::vector<char> bytes;
	std::vector<int> descriptors;
};

void take_descriptors(msghdr &header, Message &message)
{
	for (cmsghdr *part = CMSG_FIRSTHDR(&header); part; part = CMSG_NXTHDR(&header, part)) {
		const int *first = reinterpret_cast<const int *>(CMSG_DATA(part));
		message.descriptors.insert(message.descriptors.end(), first,
		                           first + (part->cmsg_len - CMSG_LEN(0)) / sizeof(int));
	}
}

// Reads no further than `size`, so that the descriptors of the next message stay with that.
bool read_up_to(int socket, size_t size, Message &message)
{
	size_t done = message.bytes.size();
	message.bytes.resize(size);
	while (done < size) {
		alignas(cmsghdr) char control[CMSG_SPACE(MAX_DESCRIPTORS * sizeof(int))];
		iovec rest{message.bytes.data() + done, size - done};
		msghdr header{nullptr, 0, &rest, 1, control, sizeof(control), 0};
		const ssize_t count = recvmsg(socket, &header, MSG_CMSG_CLOEXEC);
		if (count > 0) {
			done += count;
			take_descriptors(header, message);
		} else if (count == 0 || (errno != EAGAIN && errno != EINTR)) {
			return false;
		} else {
			pollfd source{socket, POLLIN, 0};
			poll(&source, 1, -1);
		}
	}
	return true;
}

// A message starts with its byte order. No line that the bus sends in the handshake starts with those
// letters.
bool read_message(int socket, Message &message)
{
	auto &bytes = message.bytes;
	bool is_open = read_up_to(socket, 1, message);
	if (bytes[0] != DBUS_LITTLE_ENDIAN && bytes[0] != DBUS_BIG_ENDIAN) {
		while (is_open && bytes.back() != '\n') {
			is_open = read_up_to(socket, bytes.size() + 1, message);
		}
		return is_open;
	}
	const int size = read_up_to(socket, DBUS_MINIMUM_HEADER_SIZE, message)
	                     ? dbus_message_demarshal_bytes_needed(bytes.data(), bytes.size())
	                     : 0;
	return size > 0 && read_up_to(socket, size, message);
}

void relay(int socket, Napi::ThreadSafeFunction listener)
{
	for (Message message; read_message(socket, message); message = {}) {
		listener.BlockingCall([message](Napi::Env env, Napi::Function callback) {
			auto descriptors = Napi::Array::New(env);
			for (int descriptor : message.descriptors) {
				descriptors[descriptors.Length()] = descriptor;
			}
			callback(
			    {Napi::Buffer<char>::Copy(env, message.bytes.data(), message.bytes.size()), descriptors});
		});
	}
	close(socket);
	listener.BlockingCall();
	listener.Release();
}

} // namespace

Napi::Value receive_messages(const Napi::CallbackInfo &info)
{
	// Node.js may close its own while the thread reads, and give the number to another file.
	const int socket = fcntl(info[0].As<Napi::Number>().Int32Value(), F_DUPFD_CLOEXEC, 0);
	if (socket < 0) {
		throw Napi::Error::New(info.Env(), strerror(errno));
	}
	std::thread(relay, socket,
	            Napi::ThreadSafeFunction::New(info.Env(), info[1].As<Napi::Function>(), "bus", 0, 1))
	    .detach();
	return info.Env().Undefined();
}
