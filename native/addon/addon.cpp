#include "addon.h"

static Napi::Object initialize(Napi::Env env, Napi::Object exports)
{
	exports["readFrame"] = Napi::Function::New(env, read_frame);
	exports["matchImage"] = Napi::Function::New(env, match_image);
	exports["findTextLines"] = Napi::Function::New(env, find_text_lines);
	exports["encodeCall"] = Napi::Function::New(env, encode_call);
	exports["decodeReplies"] = Napi::Function::New(env, decode_replies);
	exports["receiveMessages"] = Napi::Function::New(env, receive_messages);
	exports["makePipes"] = Napi::Function::New(env, make_pipes);
	return exports;
}

NODE_API_MODULE(hands, initialize)
