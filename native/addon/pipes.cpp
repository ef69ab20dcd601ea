// Node.js gives a child sockets for its streams, and a socket cannot be opened again, as /dev/stderr is.
#include <fcntl.h>
#include <unistd.h>

#include <vector>

#include "addon.h"

Napi::Value make_pipes(const Napi::CallbackInfo &info)
{
	std::vector<int> made;
	auto pipes = Napi::Array::New(info.Env());
	while (pipes.Length() < info[0].As<Napi::Number>().Uint32Value()) {
		int ends[2];
		if (pipe2(ends, O_CLOEXEC) < 0) {
			for (int end : made) {
				close(end);
			}
			return info.Env().Undefined();
		}
		made.insert(made.end(), ends, ends + 2);
		auto pipe = Napi::Object::New(info.Env());
		pipe["reader"] = ends[0];
		pipe["writer"] = ends[1];
		pipes[pipes.Length()] = pipe;
	}
	return pipes;
}
