#include "addon.h"

static Napi::Object initialize(Napi::Env env, Napi::Object exports)
{
	exports["readFrame"] = Napi::Function::New(env, read_frame);
	exports["matchImage"] = Napi::Function::New(env, match_image);
	exports["callMany"] = Napi::Function::New(env, call_many);
	return exports;
}

NODE_API_MODULE(hands, initialize)
