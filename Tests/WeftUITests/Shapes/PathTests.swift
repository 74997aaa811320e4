import Testing
import WeftTesting

private struct Outline: Shape {
  func path(in rect: Rect) -> Path { Path(rect) }
}

@Suite struct PathTests {
  private func arc(to degrees: Double, clockwise: Bool) -> Path {
    Path { path in
      path.addArc(
        center: .zero, radius: 10, startAngle: .zero, endAngle: .degrees(degrees),
        clockwise: clockwise)
    }
  }

  @Test func anArcGoesTheWayItIsTold() {
    #expect(arc(to: 90, clockwise: false).svgData == "M10 0C10 5.523 5.523 10 0 10")
    #expect(arc(to: 90, clockwise: true).svgData.hasPrefix("M10 0C10 -5.523 5.523 -10 0 -10"))
    #expect(arc(to: 90, clockwise: true).svgData.hasSuffix(" 0 10"))
    #expect(arc(to: 360, clockwise: false).elements.count == 5)
    #expect(arc(to: 0, clockwise: false).svgData == "M10 0")
  }

  @Test func aFullTurnIsACircleInEitherDirection() {
    #expect(arc(to: 360, clockwise: true).elements.count == 5)
  }

  @Test func basicShapesHaveOutlines() {
    let rect = Rect(x: 0, y: 0, width: 40, height: 20)
    #expect(Rectangle().path(in: rect).svgData == "M0 0L40 0L40 20L0 20Z")
    #expect(Circle().path(in: rect).svgData.hasPrefix("M30 10C30 15.523 25.523 20 20 20"))
    #expect(Capsule().path(in: rect).svgData.hasPrefix("M0 10C0 4.477 4.477 0 10 0L30 0"))
  }

  @Test func aShapeGetsTheSizeOfAFixedFrameOrIsStretched() throws {
    let fixed = try Outline().fill(.red).frame(width: 40, height: 20).renderHTML()
    #expect(fixed.contains("M0 0L40 0L40 20L0 20Z") && !fixed.contains("viewBox"))
    let stretched = try Outline().padding().frame(width: 40, height: 20).renderHTML()
    #expect(stretched.contains("M0 0L100 0L100 100L0 100Z") && stretched.contains("viewBox"))
  }

  @Test func transformsComposeAndInvert() throws {
    let transform = Transform2D(translationX: 10, y: 20).scaledBy(x: 2, y: 4).rotated(
      by: .degrees(90))
    let line = Path { $0.addLines([.zero, Point(x: 1, y: 0)]) }
    #expect(line.applying(transform).svgData == "M10 20L10 24")
    let inverse = try #require(transform.inverted())
    #expect(line.applying(transform.concatenating(inverse)).svgData == line.svgData)
    #expect(Transform2D(scaleX: 0, y: 1).inverted() == nil)
  }

  @Test func aRectangleMayHaveANegativeSize() {
    let rect = Rect(x: 10, y: 10, width: -10, height: 4)
    #expect((rect.minX, rect.midX, rect.maxX, rect.width) == (0, 5, 10, 10))
    #expect(rect.contains(Point(x: 0, y: 10)) && !rect.contains(Point(x: 10, y: 10)))
    #expect(rect.insetBy(dx: 1, dy: 9) == Rect(x: 1, y: 12, width: 8, height: 0))
  }
}
