#include "editor/desktop/gl_textures.hpp"

#include <glad/glad.h>

namespace gulch::desktop {

ImTextureID GlTextures::upload(ImTextureID texture, ConstImageView pixels) {
    auto name = static_cast<GLuint>(texture);
    if (name == 0) glGenTextures(1, &name);
    glBindTexture(GL_TEXTURE_2D, name);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
    glPixelStorei(GL_UNPACK_ROW_LENGTH, static_cast<GLint>(pixels.stride));
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, pixels.size.width, pixels.size.height, 0, GL_BGRA,
                 GL_UNSIGNED_INT_8_8_8_8_REV, pixels.pixels);
    glPixelStorei(GL_UNPACK_ROW_LENGTH, 0);
    return name;
}

void GlTextures::delete_released() {
    glDeleteTextures(static_cast<GLsizei>(released_.size()), released_.data());
    released_.clear();
}

} // namespace gulch::desktop
