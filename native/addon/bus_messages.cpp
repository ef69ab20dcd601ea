// Turns D-Bus calls into bytes, and bytes into replies, with libdbus.
#include <dbus/dbus.h>

#include <memory>
#include <string>

#include "addon.h"

namespace
{

struct MessageDeleter {
	void operator()(DBusMessage *message) const
	{
		dbus_message_unref(message);
	}
};
using Message = std::unique_ptr<DBusMessage, MessageDeleter>;

// Null for a call that libdbus would abort on. Arguments are strings and 32-bit integers.
Message encode(const Napi::Object &call)
{
	auto text = [&](const char *key) { return call.Get(key).As<Napi::String>().Utf8Value(); };
	std::string destination = text("destination"), path = text("path");
	if (!dbus_validate_bus_name(destination.c_str(), nullptr) || !dbus_validate_path(path.c_str(), nullptr)) {
		return nullptr;
	}
	Message message(dbus_message_new_method_call(destination.c_str(), path.c_str(), text("interface").c_str(),
	                                             text("member").c_str()));
	std::string signature = call.Get("signature").IsString() ? text("signature") : "";
	for (uint32_t index = 0; index < signature.size(); index++) {
		Napi::Value argument = call.Get("body").As<Napi::Array>()[index];
		if (signature[index] == DBUS_TYPE_STRING) {
			std::string value = argument.As<Napi::String>();
			const char *bytes = value.c_str();
			dbus_message_append_args(message.get(), DBUS_TYPE_STRING, &bytes, DBUS_TYPE_INVALID);
		} else {
			int32_t value = argument.As<Napi::Number>();
			int type = signature[index] == DBUS_TYPE_UINT32 ? DBUS_TYPE_UINT32 : DBUS_TYPE_INT32;
			dbus_message_append_args(message.get(), type, &value, DBUS_TYPE_INVALID);
		}
	}
	return message;
}

Napi::Value decode(Napi::Env env, DBusMessageIter *iterator);

Napi::Array decode_all(Napi::Env env, DBusMessageIter *iterator)
{
	Napi::Array values = Napi::Array::New(env);
	for (uint32_t index = 0; dbus_message_iter_get_arg_type(iterator) != DBUS_TYPE_INVALID; index++) {
		values[index] = decode(env, iterator);
		dbus_message_iter_next(iterator);
	}
	return values;
}

// In the shapes that dbus-next gives.
Napi::Value decode_container(Napi::Env env, DBusMessageIter *iterator, int type)
{
	DBusMessageIter inner;
	dbus_message_iter_recurse(iterator, &inner);
	Napi::Array values = decode_all(env, &inner);
	if (type == DBUS_TYPE_VARIANT) {
		Napi::Object variant = Napi::Object::New(env);
		variant["value"] = values.Get(0u);
		return variant;
	}
	if (type != DBUS_TYPE_ARRAY || dbus_message_iter_get_element_type(iterator) != DBUS_TYPE_DICT_ENTRY) {
		return values;
	}
	Napi::Object dictionary = Napi::Object::New(env);
	for (uint32_t index = 0; index < values.Length(); index++) {
		Napi::Array entry = values.Get(index).As<Napi::Array>();
		dictionary.Set(entry.Get(0u), entry.Get(1u));
	}
	return dictionary;
}

Napi::Value decode(Napi::Env env, DBusMessageIter *iterator)
{
	int type = dbus_message_iter_get_arg_type(iterator);
	if (dbus_type_is_container(type)) {
		return decode_container(env, iterator, type);
	}
	DBusBasicValue value = {};
	if (type != DBUS_TYPE_UNIX_FD) {
		dbus_message_iter_get_basic(iterator, &value);
	}
	switch (type) {
	case DBUS_TYPE_STRING:
	case DBUS_TYPE_OBJECT_PATH:
		return Napi::String::New(env, value.str);
	case DBUS_TYPE_BOOLEAN:
		return Napi::Boolean::New(env, value.bool_val);
	case DBUS_TYPE_INT32:
		return Napi::Number::New(env, value.i32);
	case DBUS_TYPE_UINT32:
		return Napi::Number::New(env, value.u32);
	case DBUS_TYPE_DOUBLE:
		return Napi::Number::New(env, value.dbl);
	default:
		return env.Undefined();
	}
}

Napi::Object describe_reply(Napi::Env env, DBusMessage *message)
{
	DBusMessageIter iterator;
	dbus_message_iter_init(message, &iterator);
	Napi::Object reply = Napi::Object::New(env);
	reply["serial"] = dbus_message_get_reply_serial(message);
	reply["body"] = decode_all(env, &iterator);
	if (const char *error = dbus_message_get_error_name(message)) {
		reply["error"] = error;
	}
	return reply;
}

} // namespace

Napi::Value encode_call(const Napi::CallbackInfo &info)
{
	Message message = encode(info[0].As<Napi::Object>());
	char *bytes;
	int length;
	if (!message) {
		throw Napi::Error::New(info.Env(), "no such object can exist");
	}
	dbus_message_set_serial(message.get(), info[1].As<Napi::Number>());
	if (!dbus_message_marshal(message.get(), &bytes, &length)) {
		throw Napi::Error::New(info.Env(), "out of memory");
	}
	std::unique_ptr<char, void (*)(void *)> owned(bytes, dbus_free);
	// As text, since a Buffer for each call would cost more than all the rest.
	napi_value text;
	napi_create_string_latin1(info.Env(), bytes, length, &text);
	return {info.Env(), text};
}

Napi::Value decode_replies(const Napi::CallbackInfo &info)
{
	Napi::Env env = info.Env();
	auto bytes = info[0].As<Napi::Buffer<char>>();
	Napi::Array replies = Napi::Array::New(env);
	const char *next = bytes.Data(), *end = next + bytes.Length();
	int needed;
	for (uint32_t count = 0;; next += needed) {
		needed = dbus_message_demarshal_bytes_needed(next, end - next);
		if (needed == 0 || needed > end - next) {
			break;
		}
		Message message(needed > 0 ? dbus_message_demarshal(next, needed, nullptr) : nullptr);
		if (!message) {
			return env.Undefined();
		}
		Napi::HandleScope scope(env);
		replies[count++] = describe_reply(env, message.get());
	}
	Napi::Object result = Napi::Object::New(env);
	result["replies"] = replies;
	result["used"] = next - bytes.Data();
	result["needed"] = needed;
	return result;
}
