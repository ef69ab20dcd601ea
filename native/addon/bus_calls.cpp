// Makes many D-Bus calls on a connection of its own, off the event loop. A large tree takes a hundred
// thousand.
#include <dbus/dbus.h>

#include <chrono>
#include <memory>
#include <string>
#include <unordered_map>
#include <vector>

#include "addon.h"

namespace
{

constexpr size_t MAX_CALLS_OUT = 256;

struct MessageDeleter {
	void operator()(DBusMessage *message) const
	{
		dbus_message_unref(message);
	}
};
using Message = std::unique_ptr<DBusMessage, MessageDeleter>;

struct ConnectionDeleter {
	void operator()(DBusConnection *connection) const
	{
		dbus_connection_close(connection);
		dbus_connection_unref(connection);
	}
};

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

class BusCalls : public Napi::AsyncWorker
{
  public:
	explicit BusCalls(const Napi::CallbackInfo &info)
	    : AsyncWorker(info.Env()), deferred(info.Env()), address(info[0].As<Napi::String>()),
	      is_bus(info[1].As<Napi::Boolean>()), patience(info[3].As<Napi::Number>().Int32Value())
	{
		Napi::Array list = info[2].As<Napi::Array>();
		for (uint32_t index = 0; index < list.Length(); index++) {
			Napi::HandleScope scope(info.Env());
			calls.push_back(encode(list.Get(index).As<Napi::Object>()));
		}
		replies.resize(calls.size());
	}

	Napi::Promise::Deferred deferred;

  private:
	void Execute() override
	{
		std::unique_ptr<DBusConnection, ConnectionDeleter> connection(
		    dbus_connection_open_private(address.c_str(), nullptr));
		if (connection && (!is_bus || dbus_bus_register(connection.get(), nullptr))) {
			exchange(connection.get());
		}
		is_lost = !connection || !dbus_connection_get_is_connected(connection.get());
	}

	void exchange(DBusConnection *connection)
	{
		std::unordered_map<dbus_uint32_t, size_t> out;
		auto last_reply = std::chrono::steady_clock::now();
		for (size_t next = 0; std::chrono::steady_clock::now() - last_reply < patience;) {
			for (; next < calls.size() && out.size() < MAX_CALLS_OUT; next++) {
				dbus_uint32_t serial;
				if (calls[next] && dbus_connection_send(connection, calls[next].get(), &serial)) {
					out[serial] = next;
				}
				calls[next].reset();
			}
			if (out.empty() || !dbus_connection_read_write(connection, 100)) {
				return;
			}
			while (Message reply{dbus_connection_pop_message(connection)}) {
				auto call = out.find(dbus_message_get_reply_serial(reply.get()));
				if (call != out.end()) {
					replies[call->second] = std::move(reply);
					out.erase(call);
					last_reply = std::chrono::steady_clock::now();
				}
			}
		}
	}

	void OnOK() override
	{
		Napi::Array results = Napi::Array::New(Env(), replies.size());
		for (uint32_t index = 0; index < replies.size(); index++) {
			Napi::HandleScope scope(Env());
			DBusMessage *reply = replies[index].get();
			DBusMessageIter iterator;
			if (!reply) {
				results[index] = is_lost ? DBUS_ERROR_DISCONNECTED : DBUS_ERROR_NO_REPLY;
			} else if (dbus_message_get_type(reply) == DBUS_MESSAGE_TYPE_ERROR) {
				results[index] = dbus_message_get_error_name(reply);
			} else {
				dbus_message_iter_init(reply, &iterator);
				results[index] = decode_all(Env(), &iterator);
			}
		}
		deferred.Resolve(results);
	}

	std::string address;
	bool is_bus, is_lost = false;
	std::chrono::milliseconds patience;
	std::vector<Message> calls, replies;
};

} // namespace

Napi::Value call_many(const Napi::CallbackInfo &info)
{
	auto *worker = new BusCalls(info);
	worker->Queue();
	return worker->deferred.Promise();
}
