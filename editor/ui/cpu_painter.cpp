#include "editor/ui/cpu_painter.hpp"

#include "core/base/task.hpp"
#include "core/render/blit.hpp"
#include "core/render/pixels/triangle.hpp"
#include "editor/ui/theme.hpp"

#include <algorithm>
#include <span>

namespace gulch::ui {
namespace {

Pixel unpacked(ImU32 colour) {
    const auto channel = [&](int shift) { return static_cast<std::uint8_t>(colour >> shift); };
    return to_pixel(
        {channel(IM_COL32_R_SHIFT), channel(IM_COL32_G_SHIFT), channel(IM_COL32_B_SHIFT), channel(IM_COL32_A_SHIFT)});
}

void paint_command(const ImDrawList& list, const ImDrawCmd& command, ImVec2 scale, const render::Target& target,
                   const Image& image) {
    // Letters and smooth lines come from ImGui's own atlas.
    const render::TriangleTexture texture{image.view(), command.TexRef._TexData != nullptr};
    const Size size = image.size();
    const ImDrawVert* vertices = list.VtxBuffer.Data + command.VtxOffset;
    const ImDrawIdx* indices = list.IdxBuffer.Data + command.IdxOffset;
    const float top = static_cast<float>(target.origin.y) / scale.y;
    const float bottom = static_cast<float>(target.area().bottom()) / scale.y;
    const auto corner = [&](const ImDrawVert& vertex) {
        return render::Vertex{{vertex.pos.x * scale.x, vertex.pos.y * scale.y},
                              {double{vertex.uv.x} * size.width, double{vertex.uv.y} * size.height},
                              unpacked(vertex.col)};
    };
    for (unsigned at = 0; at < command.ElemCount; at += 3) {
        const ImDrawVert &a = vertices[indices[at]], &b = vertices[indices[at + 1]], &c = vertices[indices[at + 2]];
        const auto [highest, lowest] = std::minmax({a.pos.y, b.pos.y, c.pos.y});
        if (lowest > top && highest < bottom) draw_triangle(target, {corner(a), corner(b), corner(c)}, texture);
    }
}

} // namespace

CpuPainter::CpuPainter() {
    ImGui::GetIO().BackendFlags |= ImGuiBackendFlags_RendererHasTextures | ImGuiBackendFlags_RendererHasVtxOffset;
}

ImTextureID CpuPainter::upload(ImTextureID texture, ConstImageView pixels) {
    if (texture == 0) texture = ++last_id_;
    Image& image = images_[texture];
    if (image.size() != pixels.size) image = Image(pixels.size);
    copy(image.view(), {}, pixels);
    return texture;
}

void CpuPainter::delete_released() {
    for (const ImTextureID texture : std::exchange(released_, {}))
        images_.erase(texture);
}

void CpuPainter::update(ImTextureData& atlas) {
    if (atlas.Status == ImTextureStatus_WantCreate || atlas.Status == ImTextureStatus_WantUpdates) {
        Image image({atlas.Width, atlas.Height});
        std::ranges::transform(std::span(static_cast<const ImU32*>(atlas.GetPixels()), image.pixels().size()),
                               image.pixels().begin(), unpacked);
        atlas.SetTexID(upload(atlas.TexID, image.view()));
        atlas.SetStatus(ImTextureStatus_OK);
    } else if (atlas.Status == ImTextureStatus_WantDestroy && atlas.UnusedFrames > 0) {
        release(atlas.TexID);
        atlas.SetTexID(ImTextureID_Invalid);
        atlas.SetStatus(ImTextureStatus_Destroyed);
    }
}

void CpuPainter::paint(const ImDrawData& frame, Image& picture) {
    const Size size{static_cast<int>(frame.DisplaySize.x * frame.FramebufferScale.x),
                    static_cast<int>(frame.DisplaySize.y * frame.FramebufferScale.y)};
    if (picture.size() != size) picture = Image(size);
    for (ImTextureData* atlas : *frame.Textures)
        update(*atlas);
    // More bands than cores, since some hold far more than others.
    const int bands = static_cast<int>(worker_count()) * 3, height = size.height / bands + 1;
    parallel_for(bands, [&](std::size_t band) {
        const Rect rows = picture.bounds().intersected({0, static_cast<int>(band) * height, size.width, height});
        if (!rows.empty()) paint_band(frame, picture.view(), rows);
    });
}

void CpuPainter::paint_band(const ImDrawData& frame, ImageView target, Rect band) const {
    fill(target.view(band), to_pixel(colour::backdrop));
    const ImVec2 scale = frame.FramebufferScale;
    for (const ImDrawList* list : frame.CmdLists)
        for (const ImDrawCmd& command : list->CmdBuffer) {
            const ImVec4 clip = command.ClipRect;
            const Rect part = Rect::from_edges(render::rounded(clip.x * scale.x), render::rounded(clip.y * scale.y),
                                               render::rounded(clip.z * scale.x), render::rounded(clip.w * scale.y))
                                  .intersected(band);
            if (!part.empty() && command.ElemCount > 0)
                paint_command(*list, command, scale, {target.view(part), part.origin()}, texture(command.GetTexID()));
        }
}

} // namespace gulch::ui
