#ifndef HANDS_ADDON_H
#define HANDS_ADDON_H

#include <napi.h>

// src/setup/native/addon.ts has their signatures.
Napi::Value read_frame(const Napi::CallbackInfo &info);
Napi::Value match_image(const Napi::CallbackInfo &info);
Napi::Value find_text_lines(const Napi::CallbackInfo &info);
Napi::Value encode_call(const Napi::CallbackInfo &info);
Napi::Value decode_replies(const Napi::CallbackInfo &info);
Napi::Value receive_messages(const Napi::CallbackInfo &info);
Napi::Value make_pipes(const Napi::CallbackInfo &info);

#endif
